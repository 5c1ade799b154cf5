/** Applies a changeset to a model's elements and rows, and takes one back out. */
import { canonicalId } from '../layers';
import { isReferenceKey } from '../read/sourceReference';
import { Resolver } from '../resolver';
import type { Element, ElementChange, Row, StagedChange } from '../types';

export interface ModelContents {
  readonly elements: readonly Element[];
  readonly rows: readonly Row[];
}

export interface Projection extends ModelContents {
  /** Base elements that the changeset deletes, marked so. */
  readonly removed: readonly Element[];
  /** For each change to an element, the whole element just before it and just after. */
  readonly steps: ReadonlyMap<ElementChange, Pick<ElementChange, 'before' | 'after'>>;
}

export function project(base: ModelContents, changes: readonly StagedChange[]): Projection {
  const { idOf, keyOf } = naming(base.elements, changes);
  const originals = new Map(base.elements.toReversed().map((element) => [element.id, element]));
  // Undefined marks a deletion.
  const stagedElements = new Map<string, Element | undefined>();
  const stagedRows = new Map<string, Row | undefined>();
  const steps = new Map<ElementChange, Pick<ElementChange, 'before' | 'after'>>();
  for (const change of changes) {
    if ('row' in change) {
      stagedRows.set(keyOf(change.row), change.type === 'relationship-add' ? change.row : undefined);
      continue;
    }
    const id = idOf(change.id);
    const before = stagedElements.get(id) ?? originals.get(id);
    const after = applyChange(change, originals.get(id), before);
    stagedElements.set(id, after);
    steps.set(change, { before, after });
  }

  const elements: Element[] = [];
  const removed: Element[] = [];
  for (const element of base.elements) {
    const isStaged = stagedElements.has(element.id) && originals.get(element.id) === element;
    const next = isStaged ? stagedElements.get(element.id) : element;
    if (next) elements.push(next);
    else removed.push({ ...element, staged: 'deleted' });
  }
  for (const [id, element] of stagedElements) if (element && !originals.has(id)) elements.push(element);

  const isDeleted = (row: Row) => stagedRows.has(keyOf(row)) && !stagedRows.get(keyOf(row));
  const rows = base.rows.filter((row) => stagedRows.size === 0 || !isDeleted(row));
  for (const row of stagedRows.values()) if (row) rows.push({ ...row, staged: 'added' });
  return { elements, rows, removed, steps };
}

/** The contents with everything that the changes touch put back as the first change to it found it. */
export function rewind(current: ModelContents, changes: readonly StagedChange[]): ModelContents {
  const { idOf, keyOf } = naming(current.elements, changes);
  const formerElements = new Map<string, Element | undefined>();
  const formerRows = new Map<string, Row | undefined>();
  for (const change of changes.toReversed()) {
    if ('row' in change)
      formerRows.set(keyOf(change.row), change.type === 'relationship-delete' ? change.row : undefined);
    else formerElements.set(idOf(change.id), change.type === 'add' ? undefined : change.before);
  }
  const untouchedElements = current.elements.filter(({ id }) => !formerElements.has(id));
  const untouchedRows = current.rows.filter((row) => !formerRows.has(keyOf(row)));
  return {
    elements: [
      ...untouchedElements,
      ...[...formerElements].flatMap(([id, element]) => (element ? { ...element, id } : [])),
    ],
    rows: [...untouchedRows, ...[...formerRows.values()].flatMap((row) => row ?? [])],
  };
}

/** Every element that ever exists is named up front, so that a row by UUID equals the same row by path. */
function naming(elements: readonly Element[], changes: readonly StagedChange[]) {
  const staged = changes.flatMap((change) => ('row' in change ? [] : (change.after ?? change.before ?? [])));
  const names = new Resolver([...elements, ...staged]);
  const idOf = (text: string) => names.resolve(text)?.id ?? canonicalId(text);
  const keyOf = (row: Row) => `${idOf(row.source)}\n${row.predicate.toLowerCase()}\n${idOf(row.target)}`;
  return { idOf, keyOf };
}

/** `original` is the base model's element, and `current` is what earlier changes made of it. */
function applyChange(
  { type, after }: ElementChange,
  original?: Element,
  current?: Element,
): Element | undefined {
  if (!after) return undefined;
  const whole = type === 'update' && current ? mergeUpdate(after, current) : after;
  if (!original) return { ...whole, staged: 'added' };
  const { file, line, endLine } = original;
  const uuid = whole.uuid ?? original.uuid;
  const id = whole.id === uuid ? original.id : whole.id;
  const stagedAt = { file: after.file, line: after.line };
  return { ...whole, id, uuid, file, line, endLine, staged: 'updated', stagedAt };
}

/** The element after an update. Every whole one has a name, so an `after` without one lists only what changes. */
function mergeUpdate(after: Element, current: Element): Element {
  if ('name' in after.data) return after;
  const moved = <Item extends { line: number }>(items: readonly Item[]) =>
    items.map((item) => ({ ...item, line: after.line }));
  const replacedKeys = new Set(after.inlineValues.map(({ key }) => key));
  const keptValues = current.inlineValues.filter(({ key }) => !replacedKeys.has(key));
  return {
    ...current,
    file: after.file,
    line: after.line,
    endLine: after.endLine,
    type: 'type' in after.data ? after.type : current.type,
    description: after.description || current.description,
    sources:
      after.sources.length > 0 || Object.keys(after.data).some(isReferenceKey)
        ? after.sources
        : moved(current.sources),
    ...(after.acceptedGaps && { acceptedGaps: after.acceptedGaps }),
    inlineValues: [...moved(keptValues), ...after.inlineValues],
    data: { ...current.data, ...after.data },
  };
}
