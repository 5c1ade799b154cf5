/** What one file uses of the others, followed through re-exports. */
import type { CodeIndex, NameOrigin } from '../../code/codeIndex';

export interface Usage extends NameOrigin {
  /** The line of the import. */
  readonly line: number;
}

export function usagesOf(index: CodeIndex, file: string): Usage[] {
  return index.importsOf(file).flatMap(({ target, names, line, isReExport }) => {
    if (target === undefined) return [];
    const wholeFile = { file: target, definition: undefined };
    const used = names.filter(({ uses }) => isReExport === true || uses.length > 0);
    const origins = used.map(({ name }) => index.originOf(target, name) ?? wholeFile);
    return (origins.length > 0 ? origins : [wholeFile]).map((origin) => ({ ...origin, line }));
  });
}
