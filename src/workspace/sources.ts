/** Joins the source paths in a model to the files on disk. */
import path from 'node:path';
import type { Model } from '../model/model';
import { normalizeSourcePath, type SourceMatch } from '../model/sourceIndex';
import { statOf } from './disk';
import { isInside, realPath, relativePath, repositoryRoot, type ModelLocation } from './location';

export interface FileMatch extends SourceMatch {
  /** The element points at the path itself, at something inside it, or at a folder around it. */
  relation: 'exact' | 'inside' | 'around';
}

export class Sources {
  /** The top of the git working tree, if there is one. */
  readonly repository: string | undefined;
  /** What a source path is tried against, in order: the model's root, then the git root. */
  readonly bases: readonly string[];

  constructor(private readonly location: ModelLocation) {
    this.repository = repositoryRoot(location.root);
    this.bases = [...new Set([location.root, this.repository ?? location.root])];
  }

  /** The absolute path of a file or folder that exists. Paths that leave the root and repository are not tried. */
  resolve(written: string): string | undefined {
    const relative = normalizeSourcePath(written);
    const candidates = this.bases.map((base) => path.join(base, relative));
    if (path.isAbsolute(written)) candidates.unshift(path.resolve(written));
    return candidates
      .filter((file) => this.bases.some((base) => isInside(base, file)))
      .flatMap((file) => [...new Set([file, file.normalize('NFD')])])
      .find((file) => statOf(file));
  }

  /** The elements that point at an absolute path or at a folder around it, most exact first. It need not exist. */
  covering(model: Model, file: string): FileMatch[] {
    return [...this.matches(model, file, 'exact'), ...this.matches(model, file, 'around')];
  }

  /** The elements that point at anything inside an absolute folder. */
  within(model: Model, folder: string): FileMatch[] {
    return this.matches(model, folder, 'inside');
  }

  private matches(model: Model, file: string, relation: FileMatch['relation']): FileMatch[] {
    const index = model.sourceIndex;
    const found = this.bases.flatMap((base, rank) => {
      const spelt = isInside(base, file)
        ? relativePath(base, file)
        : relativePath(realPath(base), realPath(file));
      const key = spelt.normalize();
      const matches =
        relation === 'exact' ? index.at(key) : relation === 'inside' ? index.under(key) : index.around(key);
      // A path that exists under the model's root does not also mean its namesake under the git root.
      return rank === 0
        ? matches
        : matches.filter((match) => !statOf(path.join(this.location.root, match.path)));
    });
    return [...new Set(found)].map((match) => ({ ...match, relation }));
  }
}
