/** Joins the source paths in a model to the files on disk. */
import path from 'node:path';
import type { Model } from '../model/model';
import type { SourceMatch } from '../model/sourceIndex';
import { SourcePattern, isSourcePattern, normalizeSourcePath } from '../model/sourcePath';
import type { Problem } from '../model/types';
import { codeRepository } from './codeRepository';
import { findCodeRoot } from './codeRoot';
import { statOf } from './disk';
import { expandPattern } from './expandPattern';
import { isInside, realPath, relativePath, type ModelLocation } from './location';

export interface FileMatch extends SourceMatch {
  /** The element points at the path itself, at something inside it, or at a folder around it. */
  relation: 'exact' | 'inside' | 'around';
}

export class Sources {
  /** The folder of the code: the model's root, unless `codebase_path` or a farm names another. */
  readonly codeRoot: string;
  /** The top of the git working tree that holds the code, if there is one. The model may be in another. */
  readonly repository: string | undefined;
  /** What a source path is tried against, in order: the code's folder first, and its git root last. */
  readonly bases: readonly string[];
  /** Set if the code is declared to be in a folder that cannot be used. No source path can then be called gone. */
  readonly unavailable: Problem | undefined;
  private readonly knownInCodeRoot = new Map<string, boolean>();

  constructor(location: ModelLocation) {
    const { folder, problem } = findCodeRoot(location);
    this.codeRoot = folder;
    this.unavailable = problem;
    this.repository = codeRepository(folder);
    const top = this.repository ?? folder;
    this.bases = [...new Set([folder, top])];
  }

  /**
   * The absolute path of a file or folder that exists; for a pattern, of its first match.
   * Paths that leave the code's folder and repository are not tried.
   */
  resolve(written: string): string | undefined {
    const [first] = this.existing(written);
    return first;
  }

  /** The absolute path of every file and folder that a pattern matches. Any other path matches only itself. */
  expand(written: string): string[] {
    return [...this.existing(written)];
  }

  /** The elements that point at an absolute path or at a folder around it, most exact first. It need not exist. */
  covering(model: Model, file: string): FileMatch[] {
    return [...this.matches(model, file, 'exact'), ...this.matches(model, file, 'around')];
  }

  /** The elements that point at anything inside an absolute folder. */
  within(model: Model, folder: string): FileMatch[] {
    return this.matches(model, folder, 'inside');
  }

  private *existing(written: string): Generator<string> {
    const relative = normalizeSourcePath(written);
    // A real name can end in what looks like a line number or a symbol.
    const spellings = new Set([relative, ...(/[:#(]/.test(written) ? [written] : [])]);
    const candidates = [...spellings].flatMap((spelling) =>
      this.bases.map((base) => path.join(base, spelling)),
    );
    if (path.isAbsolute(written))
      candidates.unshift(path.resolve(written), path.resolve(path.parse(written).root, relative));
    const file = candidates
      .filter((candidate) => this.bases.some((base) => isInside(base, candidate)))
      .flatMap((candidate) => [...new Set([candidate, candidate.normalize('NFD')])])
      .find((candidate) => statOf(candidate));
    if (file !== undefined) yield file;
    else if (isSourcePattern(relative)) yield* this.patternMatches(new SourcePattern(relative));
  }

  /** Those under the first base that has any. */
  private *patternMatches(pattern: SourcePattern): Generator<string> {
    for (const base of this.bases) {
      let hasMatch = false;
      for (const file of expandPattern(base, pattern)) {
        hasMatch = true;
        yield file;
      }
      if (hasMatch) return;
    }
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
      // A path that exists under the code's folder does not also mean its namesake under the git root.
      return rank === 0 ? matches : matches.filter((match) => !this.existsInCodeRoot(match.path));
    });
    return [...new Set(found)].map((match) => ({ ...match, relation }));
  }

  private existsInCodeRoot(relative: string): boolean {
    let exists = this.knownInCodeRoot.get(relative);
    if (exists === undefined) {
      exists = isSourcePattern(relative)
        ? expandPattern(this.codeRoot, new SourcePattern(relative)).next().done !== true
        : statOf(path.join(this.codeRoot, relative)) !== undefined;
      this.knownInCodeRoot.set(relative, exists);
    }
    return exists;
  }
}
