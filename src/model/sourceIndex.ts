/** From source paths, as the model spells them, to elements. */
import { append } from '../base/collections';
import type { Element, SourceLocation } from './types';

export interface SourceMatch {
  element: Element;
  source: SourceLocation;
  /** `source.file`, normalised. */
  path: string;
}

/** Forward slashes, composed letters, and no `./`, final slash or line number. The root itself is empty. */
export function normalizeSourcePath(path: string): string {
  const parts: string[] = [];
  for (const part of path
    .normalize()
    .replace(/(:\d+(:\d+|-\d+)?|#L\d+(-L?\d+)?)$/, '')
    .split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Every method takes a normalised path. */
export class SourceIndex {
  private readonly byPath = new Map<string, SourceMatch[]>();

  constructor(elements: readonly Element[]) {
    for (const element of elements) {
      for (const source of [...element.sources, ...element.sourceHints]) {
        const path = normalizeSourcePath(source.file);
        append(this.byPath, path, { element, source, path });
      }
    }
  }

  paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** References to exactly this file or folder. */
  at(path: string): readonly SourceMatch[] {
    return this.byPath.get(path) ?? [];
  }

  /** References to the folders that hold it, nearest first. A reference to the whole root says too little to count. */
  around(path: string): SourceMatch[] {
    const parts = path.split('/');
    return parts.slice(1).flatMap((_, index) => this.at(parts.slice(0, -1 - index).join('/')));
  }

  /** References to anything inside this folder. */
  under(folder: string): SourceMatch[] {
    return this.where((path) => path !== folder && (folder === '' || path.startsWith(`${folder}/`)));
  }

  where(test: (path: string) => boolean): SourceMatch[] {
    return [...this.byPath].flatMap(([path, matches]) => (test(path) ? matches : []));
  }
}
