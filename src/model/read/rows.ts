/** Reads relationships as they are written. */
import { isRecord } from '../../base/collections';
import { canonicalPredicate } from '../graph/predicates';
import { itemsOf, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Row } from '../types';
import { memberLike, textLike } from './keys';

/** Past this many ends, a few lines could stand for millions of links. */
const MAX_ENDS = 200;
const SOURCE_KEYS = ['source', 'from', 'sourceid'];
const TARGET_KEYS = ['target', 'to', 'targetid', 'targets', 'destination'];
const PREDICATE_KEYS = ['predicate', 'type', 'relationship', 'relation', 'relationshiptype'];

/** Whether a mapping has both ends of a relationship. */
export function hasBothEnds(node: Node): boolean {
  return memberLike(node, ...SOURCE_KEYS) !== undefined && memberLike(node, ...TARGET_KEYS) !== undefined;
}

/** Whether a mapping has any part of a relationship. */
export function hasRowKey(node: Node): boolean {
  return memberLike(node, ...SOURCE_KEYS, ...TARGET_KEYS, 'predicate') !== undefined;
}

/** One row, or one for each pair where an end is a list. `owner` is the source of a row that is written inside an element. */
export function readRows(node: Node, parsed: Parsed, owner?: string): Row[] {
  const { file } = parsed;
  const { line, value } = node;
  if (isRecord(value)) {
    const { source, predicate, target } = value;
    if (isFilled(source) && isFilled(predicate) && isFilled(target)) {
      return [
        {
          source: source.trim(),
          predicate: canonicalPredicate(predicate.trim()),
          target: target.trim(),
          file,
          line,
        },
      ];
    }
  }
  if (isFilled(value)) {
    parsed.report(
      'invalid',
      line,
      'This is text, so it is left out. Write a relationship as "{ source: ID, predicate: uses, target: ID }".',
    );
    return [];
  }
  const sourceNode = memberLike(node, ...SOURCE_KEYS);
  const sources = owner !== undefined && (sourceNode?.value ?? null) === null ? [owner] : endsOf(sourceNode);
  const targetNode = memberLike(node, ...TARGET_KEYS);
  const targets = endsOf(targetNode);
  const written = textLike(node, ...PREDICATE_KEYS);
  if (written !== undefined && sources.length > 0 && targets.length > 0) {
    const predicate = canonicalPredicate(written);
    return sources.flatMap((source) => targets.map((target) => ({ source, predicate, target, file, line })));
  }
  if (isOversized(sourceNode) || isOversized(targetNode)) {
    parsed.report(
      'invalid',
      line,
      `This relationship lists more than ${MAX_ENDS} ends, which is the limit, so it is left out. Split it.`,
    );
    return [];
  }
  const parts = { source: sources[0], predicate: written, target: targets[0] };
  const missing = Object.entries(parts).flatMap(([key, text]) => (text === undefined ? [key] : []));
  parsed.report(
    'invalid',
    line,
    `This relationship has no ${missing.join(' or ')}, so it is left out. Complete or remove it.`,
  );
  return [];
}

function isFilled(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

function isOversized(node: Node | undefined): boolean {
  return itemsOf(node).length > MAX_ENDS;
}

/** Empty unless every end is understood. */
function endsOf(node: Node | undefined): string[] {
  const items = itemsOf(node);
  const ends = items.flatMap((item) => textOf(item.value) ?? textLike(item, 'path', 'id') ?? []);
  return ends.length === items.length && !isOversized(node) ? ends : [];
}
