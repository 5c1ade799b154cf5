/** Reads a model's files into a `Model`, and again later, parsing only those that changed. */
import path from 'node:path';
import { lazy } from '../../base/collections';
import { isBuiltInLayer } from '../../model/layers';
import { Model } from '../../model/model';
import {
  readChanges,
  readChangesetHead,
  readMarker,
  type ChangeList,
  type ChangesetHead,
} from '../../model/changesets/readChangeset';
import { readElementFile, readRelationshipFile, type Contents } from '../../model/read/contents';
import { readAnnotations } from '../../model/read/annotation';
import { readManifest } from '../../model/read/manifest';
import { readSpecFile, type SpecPart } from '../../model/spec/readSpec';
import { parseFile, type Content } from '../../model/syntax/parse';
import type { Annotation, Changeset, Manifest, Problem } from '../../model/types';
import { relativePath, type ModelLocation } from '../location';
import { diskFiles, isRecent, type FileSource } from './fileSource';
import { scanModel, type Role, type Scan, type ScannedFile } from './scan';
import { findVanishedLayers, vanishedLayerProblem } from './vanishedLayers';

/** The parsed contents of one file. Which members it has depends on its role. */
interface Part extends Partial<Contents>, Partial<ChangeList>, SpecPart {
  readonly problems: readonly Problem[];
  manifest?: Manifest;
  head?: ChangesetHead;
  marker?: string;
  annotations?: readonly Annotation[];
}

interface Entry extends ScannedFile {
  /** The bytes are read at once, so that a snapshot is consistent, and parsed on first use. */
  part: () => Part;
  /** Kept while the file is so new that another write could leave its stamp unchanged. */
  recent: Uint8Array | undefined;
}

/** The files that each model was read from, by path, so that a later load parses only those that differ. */
const entriesByModel = new WeakMap<Model, ReadonlyMap<string, Entry>>();

/**
 * The result has the active changeset applied; its `base` does not.
 * `earlier` is a model from the same location, whose parsed files are used again where they are unchanged.
 */
export function loadModel(location: ModelLocation, source: FileSource = diskFiles, earlier?: Model): Model {
  return load(location, scanModel(location, source), earlier, undefined);
}

/** Loads the next state of the files that gave `previous`, so a layer that it had and the scan lacks has vanished. */
export function reloadModel(location: ModelLocation, scan: Scan, previous: Model | undefined): Model {
  return load(location, scan, previous, previous);
}

function load(location: ModelLocation, { source, files }: Scan, earlier?: Model, previous?: Model): Model {
  const known = earlier && entriesByModel.get(earlier.base);
  const entries = files.map((file) => {
    const entry = known?.get(file.path);
    return entry?.stamp === file.stamp && isUnchanged(entry, source)
      ? entry
      : readEntry(location, source, file);
  });
  const model = assemble(location, entries, previous);
  entriesByModel.set(model, new Map(entries.map((entry) => [entry.path, entry])));
  return model.projected;
}

/** Whether a file of the model was rewritten so soon after it was read that its stamp stayed the same. */
export function hasHiddenChange(model: Model, source: FileSource): boolean {
  const entries = entriesByModel.get(model.base)?.values() ?? [];
  return [...entries].some((entry) => !isUnchanged(entry, source));
}

function readEntry({ root }: ModelLocation, source: FileSource, file: ScannedFile): Entry {
  const isNew = isRecent(file);
  const content = file.role.kind === 'unlistable' ? file.role : source.read(file.path);
  const part = deferredPart(relativePath(root, file.path), file.role, content);
  return { ...file, part, recent: isNew && !('failure' in content) ? content : undefined };
}

function isUnchanged(entry: Entry, source: FileSource): boolean {
  if (!entry.recent) return true;
  const isNew = isRecent(entry);
  const content = source.read(entry.path);
  if ('failure' in content || Buffer.compare(content, entry.recent) !== 0) return false;
  if (!isNew) entry.recent = undefined;
  return true;
}

function deferredPart(file: string, role: Role, content: Content): () => Part {
  return lazy(() => readPart(file, role, content));
}

/** Parses one file for what its role says it holds. */
function readPart(file: string, role: Role, content: Content): Part {
  if (role.kind === 'spec') return readSpecFile(file, content);
  if (role.kind === 'marker' && !('failure' in content)) return readMarker(file, content);
  const parsed = parseFile(file, content);
  switch (role.kind) {
    case 'elements':
      return readElementFile(parsed, role.layer);
    case 'relationships':
      return readRelationshipFile(parsed);
    case 'manifest':
      return { manifest: readManifest(parsed), problems: parsed.problems };
    case 'annotation':
      return { annotations: readAnnotations(parsed), problems: parsed.problems };
    case 'changeset-head':
      return { head: readChangesetHead(parsed, role.id), problems: parsed.problems };
    case 'changeset':
      return { head: readChangesetHead(parsed, role.id), ...readChanges(parsed) };
    case 'changes':
      return readChanges(parsed);
    default:
      return { problems: parsed.problems };
  }
}

function assemble(
  { root, manifest: manifestPath }: ModelLocation,
  all: readonly Entry[],
  previous?: Model,
): Model {
  const manifest =
    all.find(({ role }) => role.kind === 'manifest')?.part().manifest ??
    readManifest(parseFile('', new Uint8Array()));
  const entries = all.filter(({ role }) => role.kind !== 'elements' || isLayer(role, manifest));
  const partsOf = (...kinds: Role['kind'][]) =>
    entries.filter(({ role }) => kinds.includes(role.kind)).map((entry) => entry.part());
  const contents = partsOf('elements', 'relationships');
  const marker = partsOf('marker')
    .map((part) => part.marker)
    .find(Boolean);
  const marked = entries
    .filter(({ role }) => 'id' in role && role.id === marker)
    .map((entry) => entry.part());
  const elements = contents.flatMap((part) => part.elements ?? []);
  const hasManifest = all.some(({ role, stamp }) => role.kind === 'manifest' && stamp !== 'missing');
  const vanishedLayers = findVanishedLayers(entries, manifest, previous);
  return new Model({
    vanishedLayers,
    annotations: () => partsOf('annotation').flatMap((part) => part.annotations ?? []),
    manifest: { ...manifest, name: manifest.name || path.basename(root) },
    elements,
    rows: contents.flatMap((part) => part.rows ?? []),
    changesets: changesetsOf(root, entries),
    marker,
    damagedFiles: [
      ...new Set(
        [
          ...contents,
          ...marked,
          ...partsOf('marker', 'unlistable'),
          ...(elements.length > 0 && !hasManifest ? partsOf('manifest') : []),
        ]
          .flatMap((part) => part.problems)
          .filter(({ kind }) => kind !== 'duplicate-key')
          .map(({ file }) => file),
      ),
    ],
    spec: () => partsOf('spec'),
    problems: () => [
      ...entries.flatMap((entry) => entry.part().problems.toSorted((a, b) => a.line - b.line)),
      ...headlessChanges(root, entries),
      ...vanishedLayers.flatMap((layer) => vanishedLayerProblem(relativePath(root, manifestPath), layer)),
    ],
  });
}

/** A folder without a number is a layer only if DR or the manifest knows its name. */
function isLayer(
  { layer, numbered }: { layer: string; numbered: boolean },
  manifest: Pick<Manifest, 'layers' | 'disabledLayers'>,
): boolean {
  return (
    !manifest.disabledLayers.includes(layer) &&
    (numbered || isBuiltInLayer(layer) || manifest.layers.includes(layer))
  );
}

function changesetsOf(root: string, entries: readonly Entry[]): Changeset[] {
  const bodies = new Map(
    entries.filter(({ role }) => role.kind === 'changes').map((entry) => [path.dirname(entry.path), entry]),
  );
  return entries.flatMap((entry) => {
    const head =
      entry.role.kind === 'changeset' || entry.role.kind === 'changeset-head' ? entry.part().head : undefined;
    const body = bodies.get(path.dirname(entry.path)) ?? entry;
    return head
      ? [{ ...head, file: relativePath(root, body.path), changes: () => body.part().changes ?? [] }]
      : [];
  });
}

function headlessChanges(root: string, entries: readonly Entry[]): Problem[] {
  const heads = new Set(
    entries.filter(({ role }) => role.kind === 'changeset-head').map((entry) => path.dirname(entry.path)),
  );
  return entries
    .filter((entry) => entry.role.kind === 'changes' && !heads.has(path.dirname(entry.path)))
    .map((entry) => ({
      kind: 'invalid',
      file: relativePath(root, entry.path),
      line: 1,
      message: 'There is no metadata.yaml beside this file, so its changeset is left out. Restore it.',
    }));
}
