/** Keeps keys, tokens and images out of logs and error messages. */
import type { Log } from '../base/log';

const HIDDEN = '[redacted]';
const SECRET_NAME = /key|token|secret|passw|credential|authorization|headers/i;
/** A shorter value, such as "true", would blank out ordinary words. */
const MIN_SECRET_LENGTH = 8;

/** The first group of each is kept. Every open-ended repeat ends its pattern, so that matching stays linear. */
const PATTERNS = [
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\w\s+/=\\]*/g,
  /\b()(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|AIza|ya29\.)[\w-]{12,}/g,
  /\b()(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b()eyJ[\w.-]{20,}/g,
  /\b(Bearer |authorization\\?["']?: ?\\?["']?Basic )[\w.~+/=-]{6,}/gi,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /((?:(?:api|access|secret|private)[_-]?key|[?&]key|token|secret|password|passwd|cookie)\\?["']? ?[:=] ?\\?["']?)[^\s"'\\,;&]{4,}/gi,
  /(--(?:api-key|token|password) )\S+/g,
  // An image, in a message that an agent echoes.
  /(\bdata\\?["']?: ?\\?["'])[A-Za-z0-9+/=]{32,}/g,
];

/** Hides what looks like a credential, and the value of each variable in `env` that is named like one. */
export function redact(text: string, env: NodeJS.ProcessEnv = {}): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && !name.startsWith('GIT_CONFIG_') && value.length >= MIN_SECRET_LENGTH
      ? value
      : [],
  );
  const known = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), known);
}

export function redactingLog(log: Log, env: NodeJS.ProcessEnv = {}): Log {
  return {
    info: (message) => log.info(redact(message, env)),
    warn: (message) => log.warn(redact(message, env)),
  };
}
