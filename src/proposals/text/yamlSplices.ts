/** Finds the smallest replacements that turn a YAML node with one value into a node with another. */
import { isCollection, isMap, isNode, isPair, isScalar, isSeq, type YAMLMap, type YAMLSeq } from 'yaml';
import { at, isRecord } from '../../base/collections';
import { alignItems, alignMembers, type Aligned } from './alignItems';
import { isSameAsWritten } from './sameValue';
import { applySplices, type Splice } from './textFile';
import { blockText, flowText, scalarText } from './yamlText';

type Collection = YAMLMap | YAMLSeq;

/** A pair of a mapping or an item of a list. `start` is at the key or the dash. */
interface Slot {
  start: number;
  end: number;
  value: unknown;
}

/**
 * `node` must be parsed from `text` with its source tokens, and `before` is its value. Returns undefined if the node
 * has to be replaced whole, as when it is a scalar, an alias or a collection of another kind.
 */
export function collectionSplices(
  text: string,
  node: unknown,
  before: unknown,
  after: unknown,
): Splice[] | undefined {
  if (!isCollection(node) || node.items.length === 0) return undefined;
  const members = align(node, before, after);
  if (!members?.some((member) => member.after)) return undefined;
  const slots = slotsOf(text, node);
  return node.flow ? flowSplices(text, slots, members) : blockSplices(text, slots, members);
}

function align(node: Collection, before: unknown, after: unknown): Aligned[] | undefined {
  if (isMap(node) && isRecord(before) && isRecord(after)) {
    const keys = node.items.map(({ key }) => (isScalar(key) ? (key.source ?? '') : ''));
    return alignMembers(keys, before, after);
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after) && before.length === node.items.length) {
    return alignItems(before, after);
  }
  return undefined;
}

function slotsOf(text: string, node: Collection): Slot[] {
  const tokens = node.srcToken?.type === 'block-seq' ? node.srcToken.items.flatMap(({ start }) => start) : [];
  const dashes = tokens.filter(({ type }) => type === 'seq-item-ind');
  return node.items.map((item, index) => ({
    start: dashes[index]?.offset ?? startOf(isPair(item) ? item.key : item),
    end: endOf(text, item),
    value: isPair(item) ? item.value : item,
  }));
}

function startOf(node: unknown): number {
  return isNode(node) ? (node.range?.[0] ?? 0) : 0;
}

/** The end of the last value, without the comments and blank lines that the parser counts in. */
function endOf(text: string, node: unknown): number {
  if (isPair(node)) return endOf(text, node.value ?? node.key);
  if (isCollection(node) && !node.flow) return endOf(text, node.items.at(-1));
  const end = isNode(node) ? (node.range?.[1] ?? 0) : 0;
  return text.slice(0, end).trimEnd().length;
}

function blockSplices(text: string, slots: readonly Slot[], members: readonly Aligned[]): Splice[] {
  const lineStart = (offset: number) => text.lastIndexOf('\n', offset - 1) + 1;
  const lineEnd = (offset: number) => text.indexOf('\n', offset) + 1 || text.length;
  const first = at(slots, 0);
  const column = first.start - lineStart(first.start);
  const splices: Splice[] = [];
  let insertAt = lineStart(first.start);
  for (const member of members) {
    const slot = member.index === undefined ? undefined : at(slots, member.index);
    if (slot && member.after) {
      splices.push(...changedBlockSlot(text, slot, member, column));
    } else if (slot) {
      splices.push({ start: lineStart(slot.start), end: lineEnd(slot.end), text: '' });
    } else {
      const lines = blockText(wrapped(member), column);
      const isUnended = insertAt > 0 && text[insertAt - 1] !== '\n';
      splices.push({ start: insertAt, end: insertAt, text: isUnended ? `\n${lines.trimEnd()}` : lines });
    }
    if (slot) insertAt = lineEnd(slot.end);
  }
  const sharesItsLine = text.slice(lineStart(first.start), first.start).trim() !== '';
  const keepsFirst = members[0]?.index === 0 && members[0].after !== undefined;
  if (!sharesItsLine || keepsFirst) return splices;

  // The first line also holds the dash of an enclosing list, which has to move to the new first line.
  const start = lineStart(first.start);
  const end = lineEnd(at(slots, slots.length - 1).end);
  const shifted = splices.map((splice) => ({
    ...splice,
    start: splice.start - start,
    end: splice.end - start,
  }));
  const lines = applySplices(' '.repeat(column) + text.slice(first.start, end), shifted);
  return [{ start: first.start, end, text: lines.trimStart() }];
}

function changedBlockSlot(text: string, slot: Slot, member: Aligned, column: number): Splice[] {
  const after = member.after?.value;
  if (isSameAsWritten(member.before, after)) return [];
  const inner = collectionSplices(text, slot.value, member.before, after);
  if (inner) return inner;
  const start = startOf(slot.value);
  const isScalarAfter = typeof after !== 'object' || after === null;
  if (isScalar(slot.value) && isScalarAfter && start < slot.end) {
    return [{ start, end: slot.end, text: quotedLike(slot.value, after) ?? scalarText(after) }];
  }
  return [{ start: slot.start, end: slot.end, text: blockText(wrapped(member), column).trim() }];
}

/** Each kept member keeps its own text, and the separator before it. */
function flowSplices(text: string, slots: readonly Slot[], members: readonly Aligned[]): Splice[] {
  let result = '';
  for (const member of members.filter(({ after }) => after)) {
    const slot = member.index === undefined ? undefined : at(slots, member.index);
    const previous = member.index === undefined ? undefined : slots[member.index - 1];
    if (result !== '') result += slot && previous ? text.slice(previous.end, slot.start) : ', ';
    result += slot ? keptFlowSlot(text, slot, member) : newFlowSlot(member);
  }
  return [{ start: at(slots, 0).start, end: at(slots, slots.length - 1).end, text: result }];
}

function keptFlowSlot(text: string, slot: Slot, member: Aligned): string {
  const after = member.after?.value;
  if (isSameAsWritten(member.before, after)) return text.slice(slot.start, slot.end);
  const start = startOf(slot.value);
  if (start < slot.start || start >= slot.end) return newFlowSlot(member);
  const splices = collectionSplices(text, slot.value, member.before, after) ?? [
    { start, end: slot.end, text: quotedLike(slot.value, after) ?? flowText(after) },
  ];
  return applySplices(text.slice(0, slot.end), splices).slice(slot.start);
}

function newFlowSlot({ key, after }: Aligned): string {
  return key === undefined ? flowText(after?.value) : `${flowText(key)}: ${flowText(after?.value)}`;
}

/** The member alone, in a mapping or a list. */
function wrapped({ key, after }: Aligned): unknown {
  return key === undefined ? [after?.value] : { [key]: after?.value };
}

/** Returns text in the quotes that the node has, or undefined if it has none or they cannot hold the text. */
function quotedLike(node: unknown, value: unknown): string | undefined {
  if (!isScalar(node) || typeof value !== 'string') return undefined;
  if (node.type === 'QUOTE_DOUBLE') return JSON.stringify(value);
  if (node.type === 'QUOTE_SINGLE' && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return undefined;
}
