/** How the pages see a model's elements. */

/** What the active changeset does to an element or link. */
export type Staged = 'added' | 'updated' | 'deleted';

export interface ElementRef {
  id: string;
  name: string;
  layer: string;
  type: string;
  staged?: Staged;
}

/** Enough of an element for a hover card. */
export interface ElementCard extends ElementRef {
  description: string;
  incoming: number;
  outgoing: number;
}
