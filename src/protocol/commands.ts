/** Tells a slash command from a question. */

/** The commands that are not queries. */
export const CHAT_COMMANDS = [
  { name: 'help', usage: '/help', summary: 'The commands and keys' },
  { name: 'clear', usage: '/clear', summary: 'Start a new chat' },
  { name: 'retry', usage: '/retry', summary: 'Ask the last question again' },
  {
    name: 'correct',
    usage: '/correct',
    summary: 'Have the agent correct the references that were not found',
  },
] as const;

/**
 * The lower-case name of the command that a message begins with, whether or not there is such a command.
 * Undefined for a question, such as one that begins with the path `/api/orders`. A lone slash is `help`.
 */
export function commandNameOf(message: string): string | undefined {
  if (/^\s*\/\??\s*$/.test(message)) return 'help';
  return /^\s*\/([a-z][\w-]*)(?:\s|$)/i.exec(message)?.[1]?.toLowerCase();
}
