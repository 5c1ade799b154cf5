/** The models and files that DrBot does not write. Each function throws a `WriteRefusal` that says why. */
import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { systemCode } from '../../base/errors';
import { some } from '../../base/text';
import type { Model } from '../../model/model';
import type { Element } from '../../model/types';
import { isLink, statOf } from '../../workspace/disk';
import { ancestry, isInside, realPath, type ModelLocation } from '../../workspace/location';
import { WriteRefusal } from './editedFiles';

const FIRST_CURRENT_SPEC = '0.8.2';
const OWNER_MAY_WRITE = 0o200;

export function requireWritableModel(model: Model, location: ModelLocation): void {
  if (location.escapes) {
    throw new WriteRefusal(
      `A link or a setting puts this model outside the workspace, in ${realPath(location.root)}, so DrBot does not write it. Open that folder itself.`,
    );
  }
  const layout = olderLayout(model, location);
  if (layout !== undefined) {
    throw new WriteRefusal(
      `DrBot writes only the layout of spec ${FIRST_CURRENT_SPEC} and later, and this model has ${layout}. Make the change by hand, or upgrade the model. Commit before "dr upgrade": it can erase descriptions, links and sources.`,
    );
  }
}

function olderLayout({ specVersion, elements }: Model, { manifest }: ModelLocation): string | undefined {
  if (/\.json$/i.test(manifest)) return 'the early JSON layout';
  const isCurrentSpec = (specVersion ?? '').localeCompare(FIRST_CURRENT_SPEC, 'en', { numeric: true }) >= 0;
  // A manifest's version can be wrong either way, so the entries decide where they can.
  const isOld = ({ data }: Element) =>
    !('spec_node_id' in data && 'path' in data) &&
    (!isCurrentSpec || 'properties' in data || 'documentation' in data);
  const old = elements.filter(isOld);
  if (old.length > 0 && (!isCurrentSpec || old.length * 2 > elements.length)) {
    return `entries of an older one, as in ${old[0]?.file ?? ''}`;
  }
  const isEmptyAndOld = elements.length === 0 && specVersion !== undefined && !isCurrentSpec;
  return isEmptyAndOld ? `that of spec ${specVersion}` : undefined;
}

/** `files` are relative to the root. */
export function requireUndamaged(model: Model, files: readonly string[]): void {
  const unreadable = model.problems.filter(({ kind }) => kind === 'unreadable').map(({ file }) => file);
  const damaged = files.filter((file) => model.damagedFiles.includes(file) || unreadable.includes(file));
  if (damaged.length > 0) {
    throw new WriteRefusal(
      `${some(damaged, 5)} could not be read in full, so this change could lose or miss something. Mend that first; check says what is wrong.`,
    );
  }
}

/** Returns the real path at which a file, named from the root, may be written. It need not exist. */
export function writablePath(root: string, file: string): string {
  const spelt = path.resolve(root, file);
  const nearest = ancestry(spelt).find((each) => statOf(each) ?? isLink(each)) ?? spelt;
  const stats = statOf(nearest);
  const real = path.join(realPath(nearest), path.relative(nearest, spelt));
  if (!stats || !isInside(realPath(root), real)) {
    throw new WriteRefusal(
      `${file} is reached through a link that leads outside ${root}, or nowhere, so DrBot does not write it. Replace the link with the file or folder itself.`,
    );
  }
  // A rename would replace a read-only file, and root may write any, so the mode is tested too.
  const cause = (stats.mode & OWNER_MAY_WRITE) === 0 ? 'read-only' : accessFailure(nearest);
  if (cause !== undefined) {
    const subject = nearest === spelt ? file : `The folder of ${file}`;
    throw new WriteRefusal(`${subject} cannot be written (${cause}). Make it writable, and apply again.`);
  }
  return real;
}

function accessFailure(file: string): string | undefined {
  try {
    accessSync(file, constants.W_OK);
    return undefined;
  } catch (error) {
    return systemCode(error) ?? 'no access';
  }
}
