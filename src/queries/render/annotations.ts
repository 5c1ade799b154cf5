/** People's comments on an element, as text. */
import { clip, count, indent } from '../../base/text';
import type { Annotation, AnnotationReply } from '../../model/types';

const MAX_REPLIES = 3;

/** Open annotations come before resolved ones, and each keeps its latest replies. */
export function annotationLines(annotations: readonly Annotation[], maxShown: number): string[] {
  const shown = annotations.toSorted((a, b) => Number(a.resolved) - Number(b.resolved)).slice(0, maxShown);
  const lines = shown.flatMap(({ replies, ...annotation }) => [
    `${annotation.resolved ? 'Resolved annotation' : 'Annotation'}${commentText(annotation)}`,
    ...indent([
      ...(replies.length > MAX_REPLIES
        ? [`after ${count(replies.length - MAX_REPLIES, 'earlier reply', 'earlier replies')}:`]
        : []),
      ...replies.slice(-MAX_REPLIES).map((reply) => `Reply${commentText(reply)}`),
    ]),
  ]);
  const rest = annotations.length - shown.length;
  return rest > 0 ? [...lines, `and ${count(rest, 'more annotation')}`] : lines;
}

function commentText({ author, content }: AnnotationReply): string {
  return `${author ? ` by ${clip(author, 60)}` : ''}: ${clip(content, 240)}`;
}
