/** Lists a model's files without reading them. It runs before every query, so it only lists and stats. */
import path from 'node:path';
import { canonicalLayer, isLayerFolderName } from '../../model/layers';
import type { ModelLocation } from '../location';
import { diskFiles, type FileSource } from './fileSource';

export type Role =
  | { kind: 'manifest' | 'relationships' | 'spec' | 'marker' | 'annotation' }
  | { kind: 'elements'; layer: string; numbered: boolean }
  /** `changeset` is the JSON layout's, with head and changes in one file. */
  | { kind: 'changeset' | 'changeset-head' | 'changes'; id: string }
  | { kind: 'unlistable'; failure: string };

export interface ScannedFile {
  path: string;
  role: Role;
  /** Differs whenever the content does, within the precision of the file system's clock. */
  stamp: string;
  changedAt: number;
  size: number;
}

export interface Scan {
  source: FileSource;
  files: ScannedFile[];
  /** The folders in which a change could matter. */
  folders: string[];
  /** Equal for two scans between which no file has changed. */
  signature: string;
}

const YAML = /^[^.].*\.ya?ml$/i;
const JSON_FILE = /^[^.].*\.json$/i;
const NESTED_FOLDER =
  "YAML files in a layer's subfolder are read by neither dr nor DrBot. Move them up into the layer's folder, or out of the model.";
const BROKEN_LINK = 'This is a link to a folder that is missing. Restore it, or remove the link.';

export function scanModel({ root, manifest }: ModelLocation, source: FileSource = diskFiles): Scan {
  const files: ScannedFile[] = [];
  const folders = [root];
  const addFile = (file: string, role: Role) => {
    const stats = source.stat(file);
    const stamp = stats?.stamp ?? 'missing';
    if (!stats?.isFolder)
      files.push({ path: file, role, stamp, changedAt: stats?.changedAt ?? 0, size: stats?.size ?? 0 });
  };
  const visitFolder = (folder: string, visit: (name: string, file: string) => void) => {
    const addUnlistable = (failure: string) =>
      files.push({
        path: folder,
        role: { kind: 'unlistable', failure },
        stamp: failure,
        changedAt: 0,
        size: 0,
      });
    const stats = source.stat(folder);
    // A name with a dot is a file's, which is reported when it is read.
    if (!stats && !path.basename(folder).includes('.') && source.isLink(folder)) addUnlistable(BROKEN_LINK);
    if (!stats?.isFolder) return;
    folders.push(folder);
    for (const name of source.list(folder, addUnlistable)) visit(name, folder + path.sep + name);
  };
  const addContents = (folder: string) =>
    visitFolder(folder, (name, file) => {
      const role = contentRole(manifest, file);
      if (role) addFile(file, role);
      else if (
        isLayerFolderName(path.basename(folder)) &&
        !name.includes('.') &&
        source.list(file).some((inner) => YAML.test(inner))
      ) {
        files.push({
          path: file,
          role: { kind: 'unlistable', failure: NESTED_FOLDER },
          stamp: 'nested',
          changedAt: 0,
          size: 0,
        });
      }
    });

  const modelFolder = path.dirname(manifest);
  addFile(manifest, { kind: 'manifest' });
  addContents(modelFolder);
  if (JSON_FILE.test(path.basename(manifest))) addContents(path.join(modelFolder, 'layers'));
  else
    for (const name of source.list(modelFolder))
      if (!name.startsWith('.')) addContents(modelFolder + path.sep + name);

  folders.push(path.dirname(modelFolder));
  // Where the current CLI's marker exists, even empty, the older ones do not count.
  const currentMarker = path.join(root, '.dr', 'active-changeset');
  const hasCurrentMarker = source.stat(currentMarker)?.isFolder === false;
  if (hasCurrentMarker) addFile(currentMarker, { kind: 'marker' });
  if (source.stat(path.dirname(currentMarker))) folders.push(path.dirname(currentMarker));
  const annotationFolders = [path.dirname(modelFolder), path.join(root, 'documentation-robotics')];
  for (const folder of new Set(annotationFolders)) {
    visitFolder(path.join(folder, 'annotations'), (name, file) => {
      // Beside a bare model folder, `annotations` may belong to another tool.
      const isDrs = path.basename(folder) === 'documentation-robotics' || name.startsWith('ann-');
      if (isDrs && YAML.test(name)) addFile(file, { kind: 'annotation' });
    });
  }
  const stores = [
    path.join(path.dirname(modelFolder), 'changesets'),
    path.join(root, 'documentation-robotics', 'changesets'),
    path.join(root, '.dr', 'changesets'),
  ];
  for (const store of new Set(stores)) {
    visitFolder(store, (id, entry) => {
      if (id === '.active' || id === 'active') {
        if (!hasCurrentMarker) addFile(entry, { kind: 'marker' });
      } else if (JSON_FILE.test(id)) addFile(entry, { kind: 'changeset', id: id.slice(0, -'.json'.length) });
      else if (!id.startsWith('.')) {
        visitFolder(entry, (name, file) => {
          if (/^metadata\.ya?ml$/i.test(name)) addFile(file, { kind: 'changeset-head', id });
          else if (/^changes\.ya?ml$/i.test(name)) addFile(file, { kind: 'changes', id });
        });
      }
    });
  }
  visitFolder(path.join(root, '.dr', 'spec'), (name, file) => {
    if (JSON_FILE.test(name)) addFile(file, { kind: 'spec' });
  });
  return { source, files, folders, signature: files.map((file) => file.path + file.stamp).join('\n') };
}

/** What a path holds if it is one of the model's element or relationship files. It need not exist. */
function contentRole(manifest: string, file: string): Role | undefined {
  const modelFolder = path.dirname(manifest) + path.sep;
  if (!file.startsWith(modelFolder)) return undefined;
  const [first = '', name, deeper] = file.slice(modelFolder.length).split(path.sep);
  if (name === undefined)
    return /^relationships\.ya?ml$/i.test(first) ? { kind: 'relationships' } : undefined;
  if (deeper !== undefined) return undefined;
  if (/\.json$/i.test(manifest)) {
    const isLayer = first === 'layers' && JSON_FILE.test(name);
    return isLayer
      ? { kind: 'elements', layer: canonicalLayer(name.slice(0, -'.json'.length)), numbered: true }
      : undefined;
  }
  return YAML.test(name)
    ? { kind: 'elements', layer: canonicalLayer(first), numbered: /^\d+[_-]/.test(first) }
    : undefined;
}
