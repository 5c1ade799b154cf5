/** Everything that goes to the agent with a question. */
import { resultItem, unseenResults } from '../../protocol/results';
import type { ContextItem, Entry } from '../../protocol/transcript';
import { isFixed } from '../conversation/followUps';
import type { Question } from '../turn/question';
import type { ChatModel } from './chatModel';
import { describeAttachment } from './attachments';

/** The start of a long question says what it is about. */
export const SEARCHED_LENGTH = 1000;

/** `since` is the revision of the model that the agent knows; the result has the one that it will then know. */
export async function gatherContext(
  chatModel: ChatModel,
  question: Question,
  earlier: Entry[],
  since: string | undefined,
): Promise<{ context: ContextItem[]; revision: string }> {
  const { attachments, extra = [] } = question;
  const skip = attachments.flatMap((attachment) => (attachment.kind === 'element' ? attachment.id : []));
  const search = isFixed(question.text) ? '' : question.text.slice(0, SEARCHED_LENGTH);
  const [{ revision, update, hits }, attached] = await Promise.all([
    chatModel.model.lookup('chatBriefing', { search, since, skip }),
    Promise.all(attachments.map((attachment) => describeAttachment(chatModel, attachment))),
  ]);

  const context = [...attached, ...extra, ...unseenResults(earlier).map(resultItem)];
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
  return { context: [...new Map(context.map((item) => [item.text, item])).values()], revision };
}
