/** Applies a staged changeset to a model's elements and rows. */
import { canonicalId } from '../layers';
import { Resolver } from '../resolver';
import type { StagedChange, Element, ElementChange, Row } from '../types';

export interface Projection {
  elements: Element[];
  rows: Row[];
  /** Base elements that the changeset deletes, marked so. */
  removed: Element[];
}

export function project(
  base: readonly Element[],
  baseRows: readonly Row[],
  changes: readonly StagedChange[],
): Projection {
  // Every element that ever exists is named up front, so that a row by UUID equals the same row by path.
  const names = new Resolver([
    ...base,
    ...changes.flatMap((change) => ('row' in change ? [] : (change.after ?? []))),
  ]);
  const idOf = (text: string) => names.resolve(text)?.id ?? canonicalId(text);
  const keyOf = (row: Row) => `${idOf(row.source)}\n${row.predicate}\n${idOf(row.target)}`;

  const originals = new Map(base.toReversed().map((element) => [element.id, element]));
  const staged = new Map<string, Element | undefined>();
  const stagedRows = new Map<string, Row | undefined>();
  for (const change of changes) {
    if ('row' in change) {
      stagedRows.set(keyOf(change.row), change.type === 'relationship-add' ? change.row : undefined);
    } else {
      const id = idOf(change.id);
      staged.set(id, applied(change, originals.get(id), staged.get(id)));
    }
  }

  const result: Projection = { elements: [], rows: [], removed: [] };
  for (const element of base) {
    const next =
      staged.has(element.id) && originals.get(element.id) === element ? staged.get(element.id) : element;
    if (next) result.elements.push(next);
    else result.removed.push({ ...element, staged: 'deleted' });
  }
  for (const [id, element] of staged) if (element && !originals.has(id)) result.elements.push(element);

  result.rows = baseRows.filter(
    (row) => stagedRows.size === 0 || (stagedRows.get(keyOf(row)) ?? !stagedRows.has(keyOf(row))),
  );
  for (const row of stagedRows.values()) if (row) result.rows.push({ ...row, staged: 'added' });
  return result;
}

function applied({ type, after }: ElementChange, original?: Element, earlier?: Element): Element | undefined {
  if (!after) return undefined;
  const current = earlier ?? original;
  const whole = type === 'update' && current ? completed(after, current) : after;
  if (!original) return { ...whole, staged: 'added' };
  const { file, line, endLine } = original;
  const uuid = whole.uuid ?? original.uuid;
  const id = whole.id === uuid ? original.id : whole.id;
  return {
    ...whole,
    id,
    uuid,
    file,
    line,
    endLine,
    staged: 'updated',
    stagedAt: { file: after.file, line: after.line },
  };
}

/** The element after an update. Every whole one has a name, so an `after` without one lists only what changes. */
export function completed(after: Element, current: Element): Element {
  if ('name' in after.data) return after;
  const moved = <Item extends { line: number }>(items: readonly Item[]) =>
    items.map((item) => ({ ...item, line: after.line }));
  const replaced = new Set(after.mentions.map(({ key }) => key));
  return {
    ...current,
    file: after.file,
    line: after.line,
    endLine: after.endLine,
    type: 'type' in after.data ? after.type : current.type,
    description: after.description || current.description,
    sources: after.sources.length > 0 ? after.sources : moved(current.sources),
    mentions: [...moved(current.mentions.filter(({ key }) => !replaced.has(key))), ...after.mentions],
    data: { ...current.data, ...after.data },
  };
}
