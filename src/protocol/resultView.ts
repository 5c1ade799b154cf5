/** A query's result as data, for the page to draw. Each `kind` has a component in webview/chat/results. */
import type { ElementRef } from './element';

export type ResultView = TableView | GroupsView;

/** How many rows of each group a view holds at first. */
export const FIRST_VIEW_SIZE = 50;
export const MAX_VIEW_SIZE = 100_000;

export type Cell = string | number | null;

export interface TableView {
  kind: 'table';
  /** The SQL that gave the rows. */
  statement: string;
  columns: string[];
  /** Those from `offset` on, of `total`. */
  rows: Cell[][];
  total: number;
  offset: number;
  notes: ViewNote[];
}

export interface GroupsView {
  kind: 'groups';
  title: string;
  summary: ViewLine;
  /** What is shown under the summary without opening anything. */
  facts: ViewLine[];
  groups: ViewGroup[];
  notes: ViewNote[];
  actions: RerunAction[];
  /** Set when the groups were made from only `shown` of the query's items, from `offset` on. */
  page?: { offset: number; shown: number; total: number };
}

export interface ViewGroup {
  title: string;
  layer?: string;
  /** True for a group of faults, or of work to do. */
  isWarning?: boolean;
  isOpen?: boolean;
  /** What is true of the group as a whole. */
  facts?: ViewLine[];
  /** The first of `total`. */
  items: ViewItem[];
  total: number;
}

export interface ViewItem {
  title: ViewLine;
  marks?: ViewMark[];
  details?: ViewLine[];
  action?: RerunAction;
}

export interface ViewMark {
  text: string;
  isWarning?: boolean;
}

export type ViewLine = ViewPart[];

export type ViewPart =
  | string
  /** An element that today's model lacks `isAbsent`, and cannot be opened. */
  | { element: ElementRef; isAbsent?: boolean }
  /** `file` is shown, and `path` opened. Without `path` there is nothing to open. */
  | { file: string; path?: string; line?: number }
  | { code: string }
  /** Prose of which the page shows as much as fits in two lines. */
  | { excerpt: string }
  | { predicate: string }
  /** One side of a changed value. */
  | { value: string; side: 'before' | 'after' };

/** What limits a result. `isWarning` is set where something was not read or not checked. */
export interface ViewNote {
  text: string;
  isWarning?: boolean;
  action?: RerunAction;
}

/** Runs the query again with `changes` merged into its input. A null removes a key. */
export interface RerunAction {
  label: string;
  changes: Record<string, string | number | boolean | null>;
}
