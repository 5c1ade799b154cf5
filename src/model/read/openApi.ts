/** Reads a whole OpenAPI document that stands in a layer's folder. Each operation is an element. */
import { isRecord } from '../../base/collections';
import { isDottedId } from '../layers';
import { member, textOf, type Node } from '../syntax/node';
import type { Element } from '../types';
import { readElement, type ElementOrigin } from './element';

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/i;

export function isApiDocument({ value }: Node): boolean {
  return isRecord(value) && textOf(value.openapi ?? value.swagger ?? value.asyncapi) !== undefined;
}

export function readApiDocument(root: Node, origin: ElementOrigin): Element[] {
  const operations: Element[] = [];
  const pathItems = ['paths', 'webhooks'].flatMap((key) => member(root, key)?.children ?? []);
  let hasReferences = false;
  for (const pathItem of pathItems) {
    for (const node of pathItem.children) {
      if (METHOD.test(node.key) && isRecord(node.value)) {
        operations.push(readOperation(node, node.value, pathItem.key, origin));
      } else if (node.key === '$ref') {
        hasReferences = true;
        origin.report(
          node.line,
          `The operations of ${pathItem.key} are behind a $ref, which is not followed. Write them here.`,
        );
      }
    }
  }
  if (operations.length === 0 && !hasReferences) {
    origin.report(
      root.line,
      'This API document has no operations under "paths", and nothing else in it is read as an element. Move it out of the model, or write its contents as elements.',
    );
  }
  return operations;
}

function readOperation(
  node: Node,
  operation: Record<string, unknown>,
  path: string,
  origin: ElementOrigin,
): Element {
  const method = node.key.toUpperCase();
  const operationId = textOf(operation.operationId);
  const slug =
    operationId ??
    `${method} ${path}`
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/-$/, '');
  const id = isDottedId(slug, origin.layer) ? slug : `${origin.layer}.operation.${slug}`;
  const name = textOf(operation.summary) ?? operationId ?? `${method} ${path}`;
  const element = readElement(
    node,
    { name, method, path, ...operation },
    { ...origin, id, type: 'operation' },
  );
  return { ...element, description: textOf(operation.description) ?? '' };
}
