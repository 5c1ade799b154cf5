/** The rows of a review: changed files, touched elements, and what to update. */
import path from 'node:path';
import type { SymbolChange } from '../../analysis/review/symbolChange';
import type { CodeReference, Todo } from '../../analysis/review/todo';
import type { TouchedItem } from '../../analysis/review/touchedItems';
import { clip, count } from '../../base/text';
import type { ViewItem, ViewLine, ViewPart } from '../../protocol/resultView';
import type { ChangedFile } from '../../workspace/git/git';
import { EVIDENCE_TEXTS } from '../render/todoText';
import { code, fieldChanges, file, firstLines, goneFile, listOf } from './parts';
import type { ViewContext } from './viewContext';

const MAX_FILES_SHOWN = 4;
const MAX_LINKS_SHOWN = 6;
const MAX_DEFINITIONS_SHOWN = 4;

const SYMBOL_CHANGES: Record<SymbolChange['change'], string> = {
  added: 'added to',
  removed: 'removed from',
  modified: 'changed in',
  unchanged: 'unchanged in',
  absent: 'is on neither side of',
  'whole-file': 'stands for all of',
  unknown: 'may have changed in',
};

/** A changed file's path is from the top of the repository, which need not be the model's root. */
export function changedFile(repository: string, changed: ChangedFile, line?: number): ViewPart {
  if (changed.status === 'deleted') return goneFile(changed.path);
  return {
    file: clip(changed.path),
    path: path.join(repository, changed.path),
    ...(line !== undefined && { line }),
  };
}

export function changedFileItem(repository: string, changed: ChangedFile): ViewItem {
  return {
    title: [changedFile(repository, changed)],
    marks: [...(changed.isSubmodule ? [{ text: 'submodule' }] : []), { text: changed.status }],
    details: changed.from === undefined ? [] : [['Was ', goneFile(changed.from)]],
  };
}

export function touchedItem(view: ViewContext, repository: string, item: TouchedItem): ViewItem {
  const where = (inChangeset: boolean | undefined) => (inChangeset ? ' in the changeset' : '');
  const fileLines = item.files
    .slice(0, MAX_FILES_SHOWN)
    .flatMap((changed) => fileChanges(repository, changed, item.symbols));
  const moreFiles = item.files.length - MAX_FILES_SHOWN;
  const linkLines = item.linkEdits.map((link) => [
    `Link ${link.edit}${where(link.inChangeset)}: `,
    ...view.link(link),
  ]);
  const danglingLines = (item.dangling ?? []).map((link) => ['Still linked: ', ...view.link(link)]);
  return view.item(
    item,
    ...fileLines,
    moreFiles > 0 ? [`and ${count(moreFiles, 'more file')}`] : [],
    item.edit ? [`Definition ${item.edit}${where(item.inChangeset)}`] : [],
    ...fieldChanges(item.fields ?? []),
    ...firstLines(linkLines, MAX_LINKS_SHOWN, 'link'),
    ...firstLines(danglingLines, MAX_LINKS_SHOWN, 'link'),
  );
}

export function todoItem(view: ViewContext, todo: Todo): ViewItem {
  switch (todo.kind) {
    case 'repoint':
      return {
        title: [view.element(todo.element)],
        marks: [{ text: 'moved' }],
        details: [
          ['Now ', ...referenceLine(todo.to, file), `: ${EVIDENCE_TEXTS[todo.evidence]}`],
          ['Was ', ...referenceLine(todo.source, goneFile)],
        ],
      };
    case 'code-gone':
      return {
        title: [view.element(todo.element)],
        marks: [{ text: todo.hasOtherSources ? 'one source gone' : 'code gone', isWarning: true }],
        details: [referenceLine(todo.source, goneFile)],
      };
    case 'new-dependency':
      return {
        title: [view.element(todo.element), ' ', { predicate: 'imports' }, ' ', view.element(todo.target)],
        marks: [{ text: 'no link' }],
        details: [[file(todo.file, todo.line)]],
      };
    case 'new-package':
      return {
        title: [code(todo.package)],
        marks: [{ text: 'new package' }],
        details: [[file(todo.file, todo.line)]],
      };
    case 'new-code':
      return {
        title: [file(todo.file, todo.definitions[0]?.line)],
        marks: [{ text: 'new code' }],
        details: [
          listOf(
            todo.definitions.map(({ name }) => code(name)),
            MAX_DEFINITIONS_SHOWN,
          ),
        ],
      };
  }
}

function fileChanges(repository: string, changed: ChangedFile, symbols: readonly SymbolChange[]): ViewLine[] {
  const own = symbols.filter((symbol) => symbol.path === changed.path);
  if (own.length === 0) return [[changedFile(repository, changed), ` ${changed.status}`]];
  const lines = own.map(({ symbol, change, changedLine, line, linesAdded, linesRemoved = 0 }) => [
    code(symbol),
    ` ${SYMBOL_CHANGES[change]} `,
    changedFile(repository, changed, changedLine ?? line),
    change === 'modified' && linesAdded !== undefined ? ` +${linesAdded}\u00a0−${linesRemoved}` : '',
  ]);
  return firstLines(lines, MAX_FILES_SHOWN, 'symbol');
}

function referenceLine({ file: where, symbol }: CodeReference, toPart: (path: string) => ViewPart): ViewLine {
  return symbol === undefined ? [toPart(where)] : [code(symbol), ' in ', toPart(where)];
}
