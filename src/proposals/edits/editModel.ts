/** Makes a draft's changes in the text of the model's own files. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { canonicalLayer } from '../../model/layers';
import type { Model } from '../../model/model';
import type { Spec } from '../../model/spec/spec';
import type { Element } from '../../model/types';
import { namesIn, statOf } from '../../workspace/disk';
import type { ModelLocation } from '../../workspace/location';
import type { DraftElement } from '../draft';
import { layerFolderName, typeFileName } from '../naming';
import { appendEntry, editEntry, isWholeFile, removeEmptyCollection, removeEntry } from '../text/entries';
import type { EditedFiles } from './editedFiles';
import { rowData, type NetEffect } from './netEffect';

export interface EditContext {
  model: Model;
  location: ModelLocation;
  spec: Spec;
  files: EditedFiles;
  /** In ISO 8601. */
  now: string;
}

const RELATIONSHIPS = /^relationships\.ya?ml$/i;

export function editModel(context: EditContext, effect: NetEffect): void {
  const { files } = context;
  for (const { original, data } of effect.updated)
    editEntry(files.open(original.file), original, original.data, data);
  for (const element of effect.deleted) removeEntry(files.open(element.file), element);
  for (const sameType of groupBy(effect.added, ({ layer, type }) => `${layer}.${type}`).values()) {
    addElements(context, sameType);
  }
  editRows(context, effect);
}

/** Specs before 0.9 have no product layer. A new model has the current spec. */
export function hasProductLayer(model: Model): boolean {
  return model.specVersion === undefined || model.layers.some(({ id }) => id === 'product');
}

function addElements(context: EditContext, sameType: readonly DraftElement[]): void {
  const [first] = sameType;
  if (!first) return;
  const name = fileForType(context, first);
  const file = context.files.open(name);
  const last = context.model.definedIn(name).at(-1);
  if (!last) removeEmptyCollection(file);
  for (const element of sameType) appendEntry(file, last, element.data, element.id);
}

/** The file that holds most elements of the type, or else the one that `dr` would make. */
function fileForType(context: EditContext, element: DraftElement): string {
  const { model, spec, files } = context;
  const takesEntries = (elements: readonly Element[]) =>
    elements.every((each) => elements.length > 1 || !isWholeFile(files.open(each.file), each));
  const siblings = model.inLayer(element.layer).filter(({ type }) => type === element.type);
  const byFile = [...groupBy(siblings, ({ file }) => file)].sort(([, a], [, b]) => b.length - a.length);
  const usual = `${layerFolder(context, element.layer)}/${typeFileName(element.type, spec.typeOf(element)?.title)}`;
  const candidates = [...byFile.map(([file]) => file), usual];
  return (
    candidates.find((file) => takesEntries(model.definedIn(file))) ?? usual.replace(/\.yaml$/, '_list.yaml')
  );
}

/** Relative to the root. Where two folders serve a layer, it is the one that has today's spelling. */
export function layerFolder({ model, location, files }: EditContext, layer: string): string {
  const home = path.dirname(location.manifest);
  const folders = namesIn(home).filter(
    (name) => canonicalLayer(name) === layer && statOf(path.join(home, name))?.isDirectory(),
  );
  const name = folders.find((each) => each.endsWith(`_${layer}`)) ?? folders[0];
  return path.posix.join(
    path.posix.dirname(files.manifest),
    name ?? layerFolderName(layer, hasProductLayer(model)),
  );
}

function editRows({ model, location, files }: EditContext, { addedLinks, removedRows }: NetEffect): void {
  for (const row of removedRows) removeEntry(files.open(row.file), row);

  const fileName = namesIn(path.dirname(location.manifest)).find((name) => RELATIONSHIPS.test(name));
  const name = path.posix.join(path.posix.dirname(files.manifest), fileName ?? 'relationships.yaml');
  const rows = model.rows.filter(({ file }) => file === name);
  const removed = removedRows.filter(({ file }) => file === name);
  if (addedLinks.length > 0) {
    const file = files.open(name);
    if (rows.length === 0) removeEmptyCollection(file);
    for (const link of addedLinks) appendEntry(file, rows.at(-1), rowData(link));
  } else if (removed.length > 0 && removed.length === rows.length) {
    // `dr` warns of a file that holds no list.
    const file = files.open(name);
    if (/^\s*(#.*\s*)*$/.test(file.editedText())) file.insertLines(file.text.length, '[]\n');
  }
}
