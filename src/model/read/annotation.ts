/** Reads a file of `documentation-robotics/annotations`: comments on elements. */
import { itemsOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Annotation, AnnotationReply } from '../types';
import { memberLike, proseOf, textLike } from './keys';

/** `dr` writes one annotation a file. A list of them is read too. */
export function readAnnotations(parsed: Parsed): Annotation[] {
  const nodes = parsed.roots.flatMap((root) => itemsOf(memberLike(root, 'annotations') ?? root));
  return nodes.flatMap((node) => {
    const elementId = textLike(node, 'elementid', 'element');
    const comment = readComment(node);
    if (elementId === undefined || comment.content === '') {
      const missing = elementId === undefined ? 'elementId' : 'content';
      parsed.report(
        'invalid',
        node.line,
        `This annotation has no ${missing}, so it is left out. Complete or remove it.`,
      );
      return [];
    }
    return {
      elementId,
      ...comment,
      tags: itemsOf(memberLike(node, 'tags')).flatMap((tag) => proseOf(tag) ?? []),
      resolved: /^(true|yes)$/i.test(textLike(node, 'resolved') ?? ''),
      replies: readReplies(node, parsed),
      file: parsed.file,
      line: node.line,
    };
  });
}

function readReplies(annotation: Node, parsed: Parsed): AnnotationReply[] {
  return itemsOf(memberLike(annotation, 'replies')).flatMap((node) => {
    const reply = readComment(node);
    if (reply.content !== '') return reply;
    parsed.report(
      'invalid',
      node.line,
      'This reply has no content, so it is left out. Complete or remove it.',
    );
    return [];
  });
}

function readComment(node: Node): AnnotationReply {
  return {
    author: textLike(node, 'author') ?? '',
    content:
      proseOf(typeof node.value === 'string' ? node : memberLike(node, 'content', 'text', 'comment')) ?? '',
    createdAt: textLike(node, 'createdat'),
  };
}
