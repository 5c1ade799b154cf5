/** Stages a draft's changes in the active changeset, in the forms that survive `dr changeset commit`. */
import path from 'node:path';
import { parse } from 'yaml';
import { isRecord } from '../../base/collections';
import { layerPrefix } from '../../model/layers';
import type { Changeset, Row } from '../../model/types';
import { namesIn } from '../../workspace/disk';
import { withField, type Entry } from '../entryData';
import { appendEntry, editDocument, removeEmptyCollection } from '../text/entries';
import type { EditContext } from './editModel';
import { WriteRefusal } from './editedFiles';
import { rowData, type NetEffect } from './netEffect';

type StagedEntry = { type: string } & Record<string, unknown>;

export function stageChanges(context: EditContext, changeset: Changeset, effect: NetEffect): void {
  const entries = entriesFor(context, effect);
  if (entries.length === 0) return;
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
}

/** Removals come first, so that an id or a link can be removed and made again. */
function entriesFor({ model }: EditContext, effect: NetEffect): StagedEntry[] {
  const layerOf = (row: Row) => model.resolve(row.source)?.layer ?? layerPrefix(row.source) ?? 'unknown';
  // `dr` removes only the rows that are spelt exactly so, which takes one change for each spelling.
  const spellings = new Map(effect.removedRows.map((row) => [rowId(row), row]));
  return [
    ...[...spellings].map(([elementId, row]) => ({
      type: 'relationship-delete',
      elementId,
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
const EMPTY_FIELDS: Entry = {
  description: '',
  attributes: {},
  source_reference: { provenance: 'inferred' },
  references: [],
};

/** Returns an updated entry as it is staged. A commit by `dr` 0.1.13 drops `sourceReference`, so that key is renamed. */
export function stagedUpdate(before: Entry, after: Entry): Entry {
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

function rowId({ source, predicate, target }: Pick<Row, 'source' | 'predicate' | 'target'>): string {
  return `${source}::${predicate}::${target}`;
}
