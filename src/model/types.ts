/** The plain data of a model. All of it is immutable and survives a structured clone. */
import type { ElementRef, Staged } from '../protocol/element';

/** `file` is relative to the model's root, with forward slashes. Lines count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface SourceLocation {
  /** As the model spells it. It can be a folder, and it may not exist. */
  readonly file: string;
  readonly symbol?: string;
  /** The line of the model file that names it; see `writtenIn`. */
  readonly line: number;
}

/** A string inside an element, which is an inline link if it names another. */
export interface InlineValue {
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export interface Element extends Readonly<ElementRef>, Place {
  readonly uuid: string | undefined;
  /** The last line of the definition. */
  readonly endLine: number;
  readonly description: string;
  /** As written, usually ISO 8601. */
  readonly updatedAt: string | undefined;
  /** The structured source reference. */
  readonly sources: readonly SourceLocation[];
  /** Files named by the ad hoc keys of flat models, such as `source-file`. */
  readonly sourceHints: readonly SourceLocation[];
  readonly inlineValues: readonly InlineValue[];
  /** The whole entry. */
  readonly data: Readonly<Record<string, unknown>>;
  /** For a staged update: the changeset's text. `file` and `line` stay on the base definition. */
  readonly stagedAt?: Place;
}

/** A relationship as written: its ends are not resolved, and it may repeat another. */
export interface Row extends Place {
  readonly source: string;
  readonly predicate: string;
  readonly target: string;
  readonly staged?: Staged;
}

export type Via = 'declared' | 'inline';

/** Each end is an element's id or, where it dangles, the text as written. */
export interface Link extends Row {
  readonly via: Via;
  readonly dangling?: 'source' | 'target' | 'both';
}

export type ProblemKind = 'unreadable' | 'invalid' | 'duplicate-key' | 'duplicate-id';

export interface Problem extends Place {
  readonly kind: ProblemKind;
  readonly message: string;
}

export interface Layer {
  readonly id: string;
  readonly title: string;
  /** What it is for, in a phrase. */
  readonly purpose: string;
  /** The standard that it is modelled on; empty if unknown. */
  readonly standard: string;
}

export interface Manifest {
  readonly name: string;
  readonly description: string;
  readonly specVersion: string | undefined;
  readonly layers: readonly string[];
  /** Layers with `enabled: false`, which are not loaded. */
  readonly disabledLayers: readonly string[];
}

export interface ElementChange extends Place {
  readonly type: 'add' | 'update' | 'delete';
  readonly id: string;
  readonly before: Element | undefined;
  readonly after: Element | undefined;
}

export interface LinkChange extends Place {
  readonly type: 'relationship-add' | 'relationship-delete';
  readonly row: Row;
}

export type StagedChange = ElementChange | LinkChange;

export interface Changeset {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** `staged`, `committed` or `discarded`; older layouts have others. */
  readonly status: string;
  readonly modified: string | undefined;
  /** The file that holds the changes. */
  readonly file: string;
  /** In the order they apply. They are parsed on first use, as history can run to megabytes. */
  changes(): readonly StagedChange[];
}

export function refOf({ id, name, layer, type, staged }: ElementRef): ElementRef {
  return staged ? { id, name, layer, type, staged } : { id, name, layer, type };
}

/** The file that the lines of an element's `sources` and `inlineValues` are in. */
export function writtenIn(element: Element): string {
  return element.stagedAt?.file ?? element.file;
}
