/** Runs a line that begins with a slash: one of the chat's own commands, or a query. */
import type { SendResult } from '../../protocol/chat';
import { CHAT_COMMANDS, commandNameOf } from '../../protocol/commands';
import { badRequest } from '../turn/blockers';
import type { Conversation } from './conversation';
import { correct, retry } from './followUps';
import { runCommand } from './queryResults';

/** The commands that the editor and the terminal each carry out in their own way. */
export interface CommandActions {
  help(): void;
  clear(): void | Promise<void>;
}

/** Resolves to the turn's result if the command asked the agent something. */
export async function runSlashCommand(
  conversation: Conversation,
  line: string,
  actions: CommandActions,
): Promise<SendResult | undefined> {
  const command = CHAT_COMMANDS.find(({ name }) => name === commandNameOf(line));
  if (!command) {
    await runCommand(conversation.transcript, await conversation.requireChatModel(), line);
    return undefined;
  }
  // One word after `/help` is a topic. More is a question, which would be lost.
  const mostWords = command.name === 'help' ? 2 : 1;
  if (line.trim().split(/\s+/).length > mostWords) {
    throw badRequest(`${command.usage} takes nothing after it. To ask about it, put it in backticks.`);
  }
  if (command.name === 'retry') return retry(conversation);
  if (command.name === 'correct') return correct(conversation);
  await actions[command.name]();
  return undefined;
}
