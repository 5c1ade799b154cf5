import type { ReplayedMessage } from '../agent';
import { questionIn } from './promptMarks';
import { contentText, type Update } from './acpMessages';

/** What Claude writes into its own history around an interrupted turn, and after a question with an image. */
const AGENT_NOTE = /^(\[Request interrupted by user[^\]]*\]|\[Image: [^\]]*\]|No response requested\.)$/;

/** The messages in the updates that `session/load` replays. A tool call ends a block, as it does in a turn. */
export function replayedMessages(updates: Update[]): ReplayedMessage[] {
  const messages: ReplayedMessage[] = [];
  let open: { key: string; message: ReplayedMessage } | undefined;
  for (const update of updates) {
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'agent_thought_chunk')
      open = undefined;
    if (update.sessionUpdate !== 'user_message_chunk' && update.sessionUpdate !== 'agent_message_chunk')
      continue;
    const text = contentText(update.content);
    const role = update.sessionUpdate === 'user_message_chunk' ? 'user' : 'assistant';
    if (role === 'user' && update.content.type === 'image') continue;
    const key = `${role} ${update.messageId ?? ''}`;
    if (AGENT_NOTE.test(text.trim())) open = undefined;
    else if (open?.key === key) open.message.text += text;
    else {
      open = { key, message: { role, text } };
      messages.push(open.message);
    }
  }
  return messages
    .map(({ role, text }) => ({ role, text: role === 'user' ? questionIn(text) : text }))
    .filter(({ text }) => text !== '');
}
