/** Everything that goes to the agent with a question. */
import type { ContextItem } from '../../protocol/transcript';
import { isFixed } from '../conversation/fixedQuestions';
import type { AcceptedMessage } from '../conversation/message';
import type { ChatModel } from './chatModel';
import { describeAttachments } from './attachments';
import { contentKey } from './blocks';

/** The start of a long question says what it is about. */
export const MAX_SEARCHED_LENGTH = 1000;

/** `since` is the revision of the model that the agent knows; the result has the one that it will then know. */
export async function gatherContext(
  chatModel: ChatModel,
  message: AcceptedMessage,
  since: string | undefined,
): Promise<{ context: ContextItem[]; revision: string }> {
  const { attachments, followUp, resultItems } = message;
  const skip = attachments.flatMap((attachment) => (attachment.kind === 'element' ? attachment.id : []));
  const search = isFixed(message.text) ? '' : message.text.slice(0, MAX_SEARCHED_LENGTH);
  const [{ revision, update, hits }, attached] = await Promise.all([
    chatModel.model.lookup('chatBriefing', { search, since, skip }),
    message.attached.then((items) => items ?? describeAttachments(chatModel, attachments)),
  ]);

  const context = [...attached, ...(followUp?.context ?? []), ...resultItems];
  if (update) context.unshift({ kind: 'update', label: 'Model changed', text: update });
  if (hits.length > 0) {
    const text = [
      'The best search hits for this question. They may be beside the point, and are not all there is:',
      ...hits,
    ];
    context.push({
      kind: 'search',
      label: hits.length === 1 ? '1 search hit' : `${hits.length} search hits`,
      text: text.join('\n'),
    });
  }
  return { context: [...new Map(context.map((item) => [contentKey(item), item])).values()], revision };
}
