/** Recognises the `dr` commands that only read. Whatever is not listed here waits for approval. */

/** Each command, with the subcommands that read; `true` when it has none that writes. */
const READING: Record<string, true | string[]> = {
  list: true,
  show: true,
  search: true,
  trace: true,
  validate: true,
  info: true,
  stats: true,
  report: true,
  conformance: true,
  audit: true,
  export: true,
  version: true,
  schema: true,
  catalog: true,
  element: ['list', 'show'],
  relationship: ['list', 'show'],
  changeset: ['list', 'status', 'staged', 'diff', 'preview'],
  claude: ['status'],
};

/** Flags are listed by what is safe, so that a writing flag of a later `dr` is asked about. */
const READING_FLAG =
  /^--(json|type|layers?|direction|depth|metrics|strict|orphans|source-file|format|verbose|help)(=|$)/;

/** A word is plain characters, or plain characters and spaces in quotes. Nothing else means the same in every shell. */
const WORD = /^(?:[\p{L}\p{N}_.,:=/-]+|"[\p{L}\p{N}_.,:=/ -]*"|'[\p{L}\p{N}_.,:=/ -]*')$/u;

export function isReadOnlyDr(commandLine: string): boolean {
  const written = commandLine.match(/(?:"[^"]*"|'[^']*'|[^ ])+/g) ?? [];
  if (written[0] !== 'dr' || !written.every((word) => WORD.test(word))) return false;
  const words = written.slice(1).map((word) => word.replace(/["']/g, ''));
  if (['upgrade --dry-run', '--version', '--help'].includes(words.join(' '))) return true;

  const [command = '', subcommand = ''] = words;
  const reading = Object.hasOwn(READING, command) ? READING[command] : undefined;
  if (reading !== true && !reading?.includes(subcommand)) return false;
  return words.every((word) => !word.startsWith('-') || READING_FLAG.test(word));
}
