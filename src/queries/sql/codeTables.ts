/** The rows of the tables that come from the code index. Paths are spelt as a source reference would spell them. */
import path from 'node:path';
import { codeLinks } from '../../analysis/codeLinks';
import { sourcePathOf } from '../../analysis/lostPaths';
import type { ModelContext } from '../../analysis/modelContext';
import { countBy } from '../../base/collections';
import { count, tally } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import type { Cell } from '../../protocol/resultView';
import { QueryError } from '../errors';
import { absentCodeNote } from '../kit/codeFlag';
import type { TableContent } from './tableContent';
import type { CodeTableName } from './tables';

/** The statement may be sound: it reads the code index, which is off or not ready. */
export class NoCodeIndexError extends QueryError {}

export async function codeTableContent(table: CodeTableName, context: ModelContext): Promise<TableContent> {
  const code = await context.code;
  if (code.status !== 'ready') throw new NoCodeIndexError('failure', code.reason);
  const { index } = code;
  const absence = absentCodeNote(index);
  return {
    version: [index, ...context.sources.bases, ...(table === 'code_links' ? [context.model] : [])],
    rows: () => rowsOf(table, context, index),
    notes: [...(absence === undefined ? [] : [absence]), ...notesOn(table, index)],
    isPartial: absence !== undefined,
  };
}

async function rowsOf(table: CodeTableName, context: ModelContext, index: CodeIndex): Promise<Cell[][]> {
  const spellings = new Map<string, string>();
  const spell = (file: string) => {
    const spelling = spellings.get(file) ?? sourcePathOf(context, path.join(index.root, file)).normalize();
    spellings.set(file, spelling);
    return spelling;
  };
  switch (table) {
    case 'files':
      return index.files.map((file) => [spell(file.path), file.language, file.lines, Number(file.isTest)]);
    case 'symbols':
      return index.files.flatMap((file) =>
        file.definitions.map(({ name, kind, line, endLine }) => [
          spell(file.path),
          name,
          kind,
          line,
          endLine,
        ]),
      );
    case 'imports':
      return index.files
        .flatMap((file) => index.importsOf(file.path))
        .map(({ file, target, package: outside, line }) => [
          spell(file),
          target === undefined ? null : spell(target),
          outside ?? null,
          line,
        ]);
    case 'code_links':
      return (await codeLinks(context, index)).map(({ source, target, file, line }) => [
        source,
        target,
        file,
        line,
      ]);
  }
}

function notesOn(table: CodeTableName, index: CodeIndex): string[] {
  const notes: string[] = [];
  if (index.files.length === 0)
    notes.push('The code index is empty: no source file in a language that DrBot reads was found.');
  const skipped = index.skipped.filter(({ reason }) => reason !== 'not-checked-out');
  if (skipped.length > 0)
    notes.push(`Files left out of the code index: ${tally(countBy(skipped, ({ reason }) => reason))}.`);
  const unresolved = index.files.filter((file) => !index.resolvesImports(file.path));
  if (unresolved.length > 0 && (table === 'imports' || table === 'code_links'))
    notes.push(
      `Imports are not resolved to a target in these files: ${tally(countBy(unresolved, ({ language }) => language))}.`,
    );
  const damaged = index.files.filter(({ hasSyntaxErrors }) => hasSyntaxErrors).length;
  if (damaged > 0 && table === 'symbols')
    notes.push(`${count(damaged, 'file')} could not be parsed in full, so symbols may be missing.`);
  return notes;
}
