/** Writing to a terminal or a pipe. */

const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

export const ExitCode = { ok: 0, failure: 1, usage: 2 } as const;

/** Colours only on a terminal, and not under `NO_COLOR` or `TERM=dumb`. */
export function painter(stream: { isTTY?: boolean }, env = process.env): Paint {
  if (!stream.isTTY || env.NO_COLOR || env.TERM === 'dumb') return (_, text) => text;
  return (style, text) => `\x1b[${STYLES[style][0]}m${text}\x1b[${STYLES[style][1]}m`;
}

const CLOSED_PIPE_CODES = ['EPIPE', 'ERR_STREAM_DESTROYED', 'ECONNRESET', 'EOF'];

/**
 * A reader that goes away, as `head` does, is no error, and later writes are dropped. Any other failure to write,
 * such as a full disk, is reported once and makes the exit code 1.
 */
export function handleOutputErrors(): void {
  let hasFailed = false;
  const onError = (error: NodeJS.ErrnoException) => {
    if (hasFailed || CLOSED_PIPE_CODES.includes(error.code ?? '')) return;
    hasFailed = true;
    const cause = error.code === 'ENOSPC' ? 'no space is left on the device' : error.message;
    printError(`The output could not be written: ${cause}. Free some space, or send it elsewhere.`);
    process.once('exit', () => {
      process.exitCode = ExitCode.failure;
    });
  };
  process.stdout.on('error', onError);
  process.stderr.on('error', onError);
}

export function printError(message: string): void {
  process.stderr.write(`${painter(process.stderr)('red', 'drbot:')} ${message}\n`);
}

/** JSON that a terminal cannot act on: `JSON.stringify` leaves C1 controls and direction overrides as they are. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Picks out the headings, predicates and marks of a query's text. */
export function colourResult(text: string, paint: Paint): string {
  return text
    .replace(/\[(staged[^\]\n]*|dangling)\]/g, (mark) => paint('yellow', mark))
    .replace(/--\S+-->/g, (arrow) => paint('cyan', arrow))
    .replace(/^\S.{0,60}:$/gm, (heading) => paint('bold', heading))
    .replace(/^(\(.*\)|Showing \d.*)$/gm, (note) => paint('dim', note));
}
