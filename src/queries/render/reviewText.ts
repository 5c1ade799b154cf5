/** The result of `changes`, and its text. */
import { CONCERNS, type Concern, type DependentItem } from '../../analysis/review/dependents';
import type { SymbolChange } from '../../analysis/review/symbolChange';
import type { Todo } from '../../analysis/review/todo';
import type { Match, TouchedItem } from '../../analysis/review/touchedItems';
import { clip, count, indent, some } from '../../base/text';
import type { ElementRef } from '../../protocol/element';
import type { ChangedFile } from '../../workspace/git/git';
import { reachLines, thinModelNote, type Coverage } from '../kit/reach';
import { fieldLines } from './fields';
import { elementText, linkText } from './modelText';
import { pageText, type Page } from './page';
import { todoText } from './todoText';

export interface ReviewData extends Page<TouchedItem> {
  ref: string;
  commit: string;
  /** Whether `commit` is a merge base with `ref`, rather than `ref` itself. */
  isMergeBase: boolean;
  /** The end of a range. Without it, the newer side is the working tree. */
  toRef?: string;
  toCommit?: string;
  /** What the paths of changed files are relative to. */
  repository: string;
  changedFiles: number;
  /** All `total` items, by how closely they are touched. */
  byMatch: Record<Match, number>;
  /** The `nearby` items, by file. */
  nearby: NearbyFile[];
  /** Of the items that are not `nearby`. */
  dependents: DependentItem[];
  concerns: Record<Concern, DependentItem[]>;
  /** How many more dependents lie past the depth limit. */
  beyond: number;
  uncovered: ChangedFile[];
  modelFiles: ChangedFile[];
  todo: Todo[];
  /** What could not be read or was substituted, as sentences. */
  notes: string[];
  /** How many touched elements have no links. */
  unlinked: number;
  coverage: Coverage;
}

export interface NearbyFile {
  path: string;
  total: number;
  /** The first few. */
  elements: ElementRef[];
}

interface Section {
  total: number;
  /** The heading and the lines of `rowCount` items, from the review's offset. */
  lines(rowCount: number): string[];
}

export const CONCERN_HEADINGS: Record<Concern, string> = {
  goals: 'Goals',
  requirements: 'Requirements',
  security: 'Security',
  apis: 'APIs',
  tests: 'Tests',
};
const MAX_FILES = 4;
const MAX_LINKS = 6;
const MAX_NOTES = 5;

export function reviewText(
  data: ReviewData,
  { limit, depth }: { limit: number; depth: number | 'all' },
): string {
  const notes = data.notes.slice(0, MAX_NOTES).map((note) => `Note: ${clip(note, 600)}`);
  if (data.notes.length > MAX_NOTES)
    notes.push(`The JSON result has ${count(data.notes.length - MAX_NOTES, 'more note')}.`);
  if (data.changedFiles === 0) {
    const canWiden = !data.isMergeBase && data.toRef === undefined;
    const advice = canWiden ? ' To review the whole branch against its base, give "branch".' : '';
    const where = data.toRef === undefined ? '' : ` in ${clip(data.toRef, 100)}`;
    return [...notes, `No files${where} differ from ${olderSideText(data)}.${advice}`].join('\n');
  }

  const sections = findingSections(data);
  const todo = section('To update in the model', data.todo, data.offset, (each) => [todoText(each)]);
  // One offset pages every section together, so that each page is a cross-section of the whole review.
  const total = Math.max(todo.total, ...sections.map((each) => each.total));
  const rows = Array.from({ length: Math.min(limit, total - data.offset) }, (_, row) => row);
  return pageText({ total, offset: data.offset, items: rows }, (shown) => [
    ...notes,
    reviewSummary(data) + (data.dependents.length > 0 ? ' [n] is the number of links away.' : ''),
    ...sections.flatMap((each) => each.lines(shown.length)),
    ...limitLines(data, depth),
    ...todo.lines(shown.length),
  ]);
}

function olderSideText({ isMergeBase, ref }: ReviewData): string {
  return `${isMergeBase ? 'the merge base with ' : ''}${clip(ref, 100)}`;
}

function touchedCount({ total, byMatch }: ReviewData): number {
  return total - byMatch.nearby;
}

export function reviewSummary(data: ReviewData): string {
  const where = data.toRef === undefined ? '' : ` in ${clip(data.toRef, 100)}`;
  const { nearby } = data.byMatch;
  return [
    `${count(data.changedFiles, 'file')} changed${where} against ${olderSideText(data)}, touching ${count(touchedCount(data), 'element')}.`,
    ...(nearby > 0
      ? [`${nearby} more only ${nearby === 1 ? 'shares' : 'share'} a file with the change.`]
      : []),
  ].join(' ');
}

function findingSections(data: ReviewData): Section[] {
  const { offset } = data;
  const concernIds = new Set(CONCERNS.flatMap((concern) => data.concerns[concern].map(({ id }) => id)));
  const otherDependents = data.dependents.filter(({ id }) => !concernIds.has(id));
  const touched = data.items.filter(({ match }) => match !== 'nearby');
  return [
    pageSection('Touched elements', { total: touchedCount(data), offset, items: touched }, touchedLines),
    section('Untouched elements, by the changed file that they share', data.nearby, offset, nearbyLines),
    ...CONCERNS.map((concern) =>
      section(CONCERN_HEADINGS[concern], data.concerns[concern], offset, dependentLines),
    ),
    section('Other dependents', otherDependents, offset, dependentLines),
    section('Changed files that no element covers', data.uncovered, offset, (file) => [fileText(file)]),
    section('Model files changed', data.modelFiles, offset, (file) => [fileText(file)]),
  ];
}

/** The warnings about what the review did not cover. */
export function limitLines(data: ReviewData, depth?: number | 'all'): string[] {
  const lines: string[] = [];
  const emptyConcerns = CONCERNS.filter((concern) => data.concerns[concern].length === 0);
  if (touchedCount(data) > 0 && emptyConcerns.length > 0) {
    lines.push(
      `Nothing more is modelled within reach under: ${emptyConcerns.map((concern) => CONCERN_HEADINGS[concern]).join(', ')}.`,
    );
  }
  if (data.unlinked > 0) {
    lines.push(
      `No links at all are modelled for ${data.unlinked} of the touched elements, so what depends on them is unknown.`,
    );
  }
  if (data.beyond > 0)
    lines.push(
      `Dependents beyond ${depth === undefined ? 'the depth limit' : `depth ${depth}`}: ${data.beyond}.`,
    );
  return [...lines, ...thinModelNote(data.coverage)];
}

function section<Item>(
  heading: string,
  all: readonly Item[],
  offset: number,
  linesOf: (item: Item) => string[],
): Section {
  return pageSection(heading, { total: all.length, offset, items: all.slice(offset) }, linesOf);
}

function pageSection<Item>(
  heading: string,
  { total, offset, items }: Page<Item>,
  linesOf: (item: Item) => string[],
): Section {
  const lines = (rowCount: number): string[] => {
    const shown = items.slice(0, rowCount);
    if (shown.length === 0) return [];
    const range = shown.length < total ? `${offset + 1}-${offset + shown.length} of ` : '';
    return [`${heading} (${range}${total}):`, ...indent(shown.flatMap(linesOf))];
  };
  return { total, lines };
}

function dependentLines(item: DependentItem): string[] {
  return reachLines(item).map((line) => `${clip(item.name, 80)}: ${line}`);
}

function nearbyLines({ path, total, elements }: NearbyFile): string[] {
  const names = elements.slice(0, MAX_FILES).map(({ name }) => clip(name, 60));
  const rest = total > names.length ? [`and ${total - names.length} more`] : [];
  return [`${clip(path)}: ${[...names, ...rest].join(', ')}`];
}

function fileText({ path, status, from, isSubmodule }: ChangedFile): string {
  return `${clip(path)} (${isSubmodule ? 'submodule, ' : ''}${status}${from === undefined ? '' : ` from ${clip(from)}`})`;
}

function touchedLines(item: TouchedItem): string[] {
  return [elementText(item), ...indent(touchCauses(item))];
}

/** Why an element counts as touched. */
export function touchCauses(item: TouchedItem): string[] {
  const { dangling = [], linkEdits } = item;
  return [
    ...fileLines(item),
    ...(item.edit ? [`${item.edit} in the ${item.inChangeset ? 'changeset' : 'model'}`] : []),
    ...(item.fields ? indent(fieldLines(item.fields)) : []),
    ...linkEdits
      .slice(0, MAX_LINKS)
      .map((link) => `link ${link.edit}${link.inChangeset ? ' in the changeset' : ''}: ${linkText(link)}`),
    ...(linkEdits.length > MAX_LINKS ? [`and ${linkEdits.length - MAX_LINKS} more links`] : []),
    ...dangling.slice(0, MAX_LINKS).map((link) => `still named by: ${linkText(link)}`),
    ...(dangling.length > MAX_LINKS ? [`and by ${dangling.length - MAX_LINKS} more links`] : []),
  ];
}

function fileLines({ files, symbols }: TouchedItem): string[] {
  const lines = files.slice(0, MAX_FILES).map((file) => {
    const changes = symbols.filter(({ path }) => path === file.path).map(symbolText);
    const detail = changes.length > 0 ? `: ${some(changes, MAX_FILES, '; ')}` : '';
    return `${file.viaFolder && !file.isSubmodule ? 'in its folder: ' : ''}${fileText(file)}${detail}`;
  });
  const rest = files.length - lines.length;
  return rest > 0 ? [...lines, `and ${count(rest, 'more file')}`] : lines;
}

function symbolText({ symbol, change, changedLine, linesAdded, linesRemoved }: SymbolChange): string {
  const name = clip(symbol, 120);
  if (change === 'unknown') return `whether ${name} changed cannot be told`;
  if (change === 'whole-file') return `${name} names the whole file`;
  if (change === 'absent') return `${name} is on neither side`;
  if (change !== 'modified') return `${name} ${change}`;
  const counts = linesAdded === undefined ? '' : `, +${linesAdded} -${linesRemoved ?? 0}`;
  return `${name} changed from line ${changedLine ?? 1}${counts}`;
}
