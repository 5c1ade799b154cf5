/** How the pages see a model's elements. */

/** What the active changeset does to an element or link. */
export type Staged = 'added' | 'updated' | 'deleted';

/** What the code shows of one source reference. */
export type SourceState = 'ok' | 'file-gone' | 'symbol-gone' | 'unverified';

/**
 * What the code shows of all an element's source references together. `file-gone` and `symbol-gone` mean that
 * none is left. `outdated` means that the code is still there, under another symbol or in another file.
 */
export type ElementSourceState = Exclude<SourceState, 'ok'> | 'partly-gone' | 'outdated';

export const SOURCE_STATE_LABELS: Readonly<Record<ElementSourceState, string>> = {
  'file-gone': 'source file gone',
  'symbol-gone': 'source symbol gone',
  'partly-gone': 'source partly gone',
  outdated: 'source reference outdated',
  unverified: 'source unverified',
};

export const SOURCE_STATE_SENTENCES: Readonly<Record<ElementSourceState, string>> = {
  'file-gone': 'Its source file is gone.',
  'symbol-gone': 'Its symbol is not in its source file.',
  'partly-gone': 'Some of its sources are gone.',
  outdated: 'Its code is there, under another symbol or in another file.',
  unverified: 'Its source could not be verified.',
};

/** The short form that pictures use. An unverified source is no finding, so it has none. */
export const SOURCE_STATE_BADGES: Readonly<Record<ElementSourceState, string | undefined>> = {
  'file-gone': 'code gone',
  'symbol-gone': 'code gone',
  'partly-gone': 'partly gone',
  outdated: 'outdated',
  unverified: undefined,
};

/** Whether none of the code that an element points at is left. */
export function isCodeGone({ sourceState }: Pick<ElementRef, 'sourceState'>): boolean {
  return sourceState === 'file-gone' || sourceState === 'symbol-gone';
}

export interface ElementRef {
  id: string;
  name: string;
  layer: string;
  type: string;
  staged?: Staged;
  /** Absent when every source reference is `ok`, and when there is none. */
  sourceState?: ElementSourceState;
}

/** Enough of an element for a hover card. */
export interface ElementCard extends ElementRef {
  description: string;
  incoming: number;
  outgoing: number;
}

/** The words that follow an element's name: what the active changeset does to it, and the state of its source. */
export function marksOf({ staged, sourceState }: Pick<ElementRef, 'staged' | 'sourceState'>): string[] {
  return [
    ...(staged ? [`staged: ${staged}`] : []),
    ...(sourceState ? [SOURCE_STATE_LABELS[sourceState]] : []),
  ];
}
