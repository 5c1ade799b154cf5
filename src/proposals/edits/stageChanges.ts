/** Stages a draft's changes in the active changeset, in the forms that survive `dr changeset commit`. */
import path from 'node:path';
import { parse, parseDocument } from 'yaml';
import { groupBy, isRecord } from '../../base/collections';
import { canonicalPredicate } from '../../model/graph/predicates';
import { layerPrefix } from '../../model/layers';
import type { Changeset, Row } from '../../model/types';
import { namesIn } from '../../workspace/disk';
import { withField, type EntryData } from '../entryData';
import { appendEntry, editDocument, removeEmptyCollection } from '../text/entries';
import type { EditContext } from './editModel';
import { WriteRefusal } from './editedFiles';
import { rowData, type NetEffect } from './netEffect';

type StagedEntry = { type: string } & Record<string, unknown>;

type RowEnds = Pick<Row, 'source' | 'predicate' | 'target'>;

/** Returns the removed rows that a commit will leave in place. */
export function stageChanges(context: EditContext, changeset: Changeset, effect: NetEffect): Row[] {
  const { spellings, unreached } = rowsToRemove(context, effect.removedRows);
  const entries = entriesFor(context, effect, spellings);
  if (entries.length === 0) return [];
  const { files, location, now } = context;
  const folder = path.posix.dirname(changeset.file);
  const names = namesIn(path.join(location.root, folder));
  const headName = names.find((name) => /^metadata\.ya?ml$/i.test(name));
  const changesName = names.find((name) => /^changes\.ya?ml$/i.test(name)) ?? 'changes.yaml';
  const file = files.open(`${folder}/${changesName}`);
  const staged: unknown = parse(file.text, { uniqueKeys: false, maxAliasCount: -1 }) ?? [];
  if (headName === undefined || !Array.isArray(staged)) {
    throw new WriteRefusal(
      `The active changeset "${changeset.name}" is in an older layout, which DrBot does not write. Commit or deactivate it.`,
    );
  }

  const numbers = staged.map((change) => (isRecord(change) ? Number(change.sequenceNumber) : NaN));
  const firstNumber = numbers.reduce((most, number) => (number >= most ? number + 1 : most), staged.length);
  const last = changeset
    .changes()
    .toSorted((a, b) => a.line - b.line)
    .at(-1);
  if (!last) removeEmptyCollection(file);
  entries.forEach((entry, index) => {
    appendEntry(file, last, { ...entry, timestamp: now, sequenceNumber: firstNumber + index });
  });

  const types = [...changeset.changes(), ...entries].map(({ type }) => type);
  const countOf = (ending: string) => types.filter((type) => type.endsWith(ending)).length;
  editDocument(files.open(`${folder}/${headName}`), (head) => {
    if (!isRecord(head)) return head;
    const stats = {
      additions: countOf('add'),
      modifications: countOf('update'),
      deletions: countOf('delete'),
    };
    const lastSequence = firstNumber + entries.length - 1;
    return { ...head, modified: now, stats, ...('lastSequence' in head && { lastSequence }) };
  });
  return unreached;
}

/** `dr` removes only the rows of its one file that are spelt exactly as a change says, which takes a change for each spelling. */
function rowsToRemove(
  { files }: EditContext,
  removed: readonly Row[],
): { spellings: RowEnds[]; unreached: Row[] } {
  if (removed.length === 0) return { spellings: [], unreached: [] };
  const name = path.posix.join(path.posix.dirname(files.manifest), 'relationships.yaml');
  const document = parseDocument(files.open(name).text, { uniqueKeys: false });
  const listed: unknown = document.errors.length === 0 ? document.toJS({ maxAliasCount: -1 }) : [];
  const plainRows = Array.isArray(listed) ? listed.filter(isPlainRow) : [];
  const byRow = groupBy(plainRows, (row) => rowId({ ...row, predicate: canonicalPredicate(row.predicate) }));
  const spelt = removed.flatMap((row): RowEnds[] => [
    ...(byRow.get(rowId(row)) ?? [row]),
    ...(row.staged ? [row] : []),
  ]);
  return {
    spellings: [...new Map(spelt.map((row) => [rowId(row), row])).values()],
    unreached: removed.filter((row) => !row.staged && (row.file !== name || !byRow.has(rowId(row)))),
  };
}

function isPlainRow(value: unknown): value is RowEnds {
  return (
    isRecord(value) && [value.source, value.predicate, value.target].every((end) => typeof end === 'string')
  );
}

/** Removals come first, so that an id or a link can be removed and made again. */
function entriesFor(
  { model }: EditContext,
  effect: NetEffect,
  removedRows: readonly RowEnds[],
): StagedEntry[] {
  const layerOf = (row: RowEnds) => model.resolve(row.source)?.layer ?? layerPrefix(row.source) ?? 'unknown';
  return [
    ...removedRows.map((row) => ({
      type: 'relationship-delete',
      elementId: rowId(row),
      layerName: layerOf(row),
      before: { source: row.source, target: row.target, predicate: row.predicate, layer: layerOf(row) },
    })),
    ...effect.deleted.map(({ id, layer, data }) => ({
      type: 'delete',
      elementId: id,
      layerName: layer,
      before: data,
    })),
    ...effect.added.map(({ id, layer, data }) => ({
      type: 'add',
      elementId: id,
      layerName: layer,
      after: data,
    })),
    ...effect.updated.map(({ id, layer, data, original }) => ({
      type: 'update',
      elementId: id,
      layerName: layer,
      before: original.data,
      after: stagedUpdate(original.data, data),
    })),
    ...effect.addedLinks.map((link) => ({
      type: 'relationship-add',
      elementId: rowId({ source: link.source.id, predicate: link.predicate, target: link.target.id }),
      layerName: link.source.layer,
      after: rowData(link),
    })),
  ];
}

/** What a removed field is staged as. A commit keeps the old value of any field that `after` lacks. */
const EMPTY_FIELDS: EntryData = {
  description: '',
  attributes: {},
  source_reference: { provenance: 'inferred' },
  references: [],
};

/** Returns an updated entry as it is staged. A commit by `dr` 0.1.13 drops `sourceReference`, so that key is renamed. */
export function stagedUpdate(before: EntryData, after: EntryData): EntryData {
  let staged = after;
  if (after.sourceReference !== undefined) {
    staged = withField(
      withField(staged, 'sourceReference', undefined),
      'source_reference',
      after.sourceReference,
    );
  }
  for (const [key, empty] of Object.entries(EMPTY_FIELDS)) {
    if (before[key] !== undefined && staged[key] === undefined) staged = withField(staged, key, empty);
  }
  return staged;
}

function rowId({ source, predicate, target }: RowEnds): string {
  return `${source}::${predicate}::${target}`;
}
