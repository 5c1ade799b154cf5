/** The rows of each table. */
import { sourcePathOf } from '../../analysis/lostPaths';
import type { ModelContext } from '../../analysis/modelContext';
import { sourcesOf, sourceStatuses } from '../../analysis/sourceStates';
import { groupBy } from '../../base/collections';
import { attributesOf } from '../../model/attributes';
import type { Model } from '../../model/model';
import { isSourcePattern, isUrl, normalizeSourcePath } from '../../model/sourcePath';
import { foldType } from '../../model/spec/spec';
import type { Cell } from '../../protocol/resultView';
import { codeTableContent } from './codeTables';
import type { TableName } from './tables';

export interface TableContent {
  /** While these are the same values, so are the rows. */
  version: readonly unknown[];
  /** In the order of the table's columns. */
  rows(): Cell[][] | Promise<Cell[][]>;
  /** What the table leaves out. */
  notes?: string[];
  /** Set when code that would give rows is not checked out. */
  isPartial?: boolean;
}

export async function tableContent(table: TableName, context: ModelContext): Promise<TableContent> {
  const { model } = context;
  switch (table) {
    case 'elements':
      return { version: [model], rows: () => elementRows(model) };
    case 'links':
      return { version: [model], rows: () => linkRows(model) };
    case 'sources': {
      // Only the files themselves show whether a state has changed.
      const rows = await sourceRows(context);
      return { version: [JSON.stringify(rows)], rows: () => rows };
    }
    default:
      return codeTableContent(table, context);
  }
}

function elementRows({ elements }: Model): Cell[][] {
  const types = usualSpellings(elements.map(({ type }) => type));
  return elements.map((element) => [
    element.id,
    element.uuid ?? null,
    element.name,
    element.layer,
    types.get(element.type) ?? element.type,
    element.description,
    JSON.stringify(attributesOf(element)),
    element.staged ?? null,
    element.file,
    element.line,
  ]);
}

/** From each way that a type is written to the most used, in lower case, so that one filter finds all its elements. */
function usualSpellings(types: readonly string[]): Map<string, string> {
  const usual = new Map<string, string>();
  const written = groupBy(types, (type) => type);
  for (const spellings of groupBy(written.keys(), foldType).values()) {
    const uses = (spelling: string) => written.get(spelling)?.length ?? 0;
    const [first = ''] = spellings.toSorted((a, b) => uses(b) - uses(a) || a.length - b.length);
    for (const spelling of spellings) usual.set(spelling, first.toLowerCase());
  }
  return usual;
}

/** A link that is both declared and written inline has one row, the declared one, so that a join counts it once. */
function linkRows({ links }: Model): Cell[][] {
  const rows = new Map<string, Cell[]>();
  for (const { source, predicate, target, via, staged } of links) {
    const key = `${source}\n${predicate}\n${target}`;
    if (!rows.has(key)) rows.set(key, [source, predicate, target, via, staged ?? null]);
  }
  return [...rows.values()];
}

async function sourceRows(context: ModelContext): Promise<Cell[][]> {
  const { elements } = context.model;
  const statuses = await sourceStatuses(context, elements.flatMap(sourcesOf));
  return elements.flatMap((element) =>
    sourcesOf(element).map((source) => {
      const { state = 'unverified', line, endLine } = statuses.get(source) ?? {};
      const file = joinablePath(context, source.file, state !== 'file-gone');
      return [element.id, file, source.symbol ?? null, state, line ?? null, endLine ?? null];
    }),
  );
}

/** One spelling for each path, the same as in the code's tables: without `./`, a final slash or backslashes. */
function joinablePath(context: ModelContext, written: string, mayExist: boolean): string {
  if (isUrl(written)) return written;
  const isLookedUp = mayExist && context.commit === undefined && !isSourcePattern(written);
  const file = isLookedUp ? context.sources.resolve(written) : undefined;
  return (file === undefined ? normalizeSourcePath(written) : sourcePathOf(context, file).normalize()) || '.';
}
