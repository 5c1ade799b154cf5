/** From source paths, as the model spells them, to elements. */
import { append } from '../base/collections';
import { SourcePattern, isSourcePattern, normalizeSourcePath } from './sourcePath';
import type { Element, SourceLocation } from './types';

export { normalizeSourcePath };

export interface SourceMatch {
  element: Element;
  source: SourceLocation;
  /** `source.file`, normalised. */
  path: string;
}

/** Every method takes a normalised path. */
export class SourceIndex {
  private readonly byPath = new Map<string, SourceMatch[]>();
  private readonly patterns: { pattern: SourcePattern; matches: SourceMatch[] }[] = [];

  constructor(elements: readonly Element[]) {
    for (const element of elements) {
      for (const source of [...element.sources, ...element.sourceHints]) {
        const path = normalizeSourcePath(source.file);
        append(this.byPath, path, { element, source, path });
      }
    }
    for (const [path, matches] of this.byPath) {
      if (isSourcePattern(path)) this.patterns.push({ pattern: new SourcePattern(path), matches });
    }
  }

  paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** References to exactly this file or folder, and patterns that match it. */
  at(path: string): readonly SourceMatch[] {
    const exact = this.byPath.get(path) ?? [];
    if (this.patterns.length === 0) return exact;
    const matching = this.patterns.filter(
      ({ pattern, matches }) => matches !== exact && pattern.matches(path),
    );
    return [...exact, ...matching.flatMap(({ matches }) => matches)];
  }

  /** References to the folders that hold it, nearest first. A reference to the whole root is ignored, as it would match every file. */
  around(path: string): SourceMatch[] {
    const parts = path.split('/');
    return parts.slice(1).flatMap((_, index) => this.at(parts.slice(0, -1 - index).join('/')));
  }

  /** References to anything inside this folder, and patterns that could match there. */
  under(folder: string): SourceMatch[] {
    const inside = this.where((path) => path !== folder && (folder === '' || path.startsWith(`${folder}/`)));
    const reaching = this.patterns.filter(({ pattern }) => pattern.mayMatchInside(folder));
    return [...new Set([...inside, ...reaching.flatMap(({ matches }) => matches)])];
  }

  where(test: (path: string) => boolean): SourceMatch[] {
    return [...this.byPath].flatMap(([path, matches]) => (test(path) ? matches : []));
  }
}
