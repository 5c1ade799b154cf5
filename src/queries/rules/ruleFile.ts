/** Where rules are kept, and what a new one is called and holds. */

/** Relative to the model's root. */
export const RULES_FOLDER = '.drbot/rules';

const MAX_NAME_LENGTH = 60;

export function isRuleFile(file: string): boolean {
  return /(^|[\\/])\.drbot[\\/]rules[\\/][^\\/]+\.sql$/i.test(file);
}

/** The file's name without its ending, such as `every-view-has-a-route`. */
export function ruleName(message: string): string {
  const words = message.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['rule'];
  return Array.from(words.join('-')).slice(0, MAX_NAME_LENGTH).join('').replace(/-$/, '');
}

/** The empty line keeps a comment of the statement out of the message. */
export function ruleText(message: string, statement: string): string {
  return `-- ${message.replace(/\s+/g, ' ').trim()}\n\n${statement.trim()}\n`;
}
