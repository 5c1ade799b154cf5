/** The plain data of a model. All of it is immutable and survives a structured clone. */
import type { ElementRef, Staged } from '../protocol/element';

/** `file` is relative to the model's root, with forward slashes. Lines count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface SourceLocation {
  /** As the model spells it. It can be a folder or a pattern, and it may not exist. */
  readonly file: string;
  readonly symbol?: string;
  /** The symbol was written after the path, as in `cart.ts#Cart`, so it may be only a label or an anchor. */
  readonly isSymbolImplied?: true;
  /** The line of the model file that names it; see `writtenIn`. */
  readonly line: number;
}

/** A string inside an element, which is an inline link if it names another. */
export interface InlineValue {
  readonly key: string;
  readonly value: string;
  readonly line: number;
  /** Set for the target of a relationship, which dangles unless it resolves, whatever it looks like. */
  readonly isLink?: true;
}

export interface AcceptedGap {
  readonly direction: 'incoming' | 'outgoing';
  readonly predicate: string;
  /** The type at the other end, as `layer.type`. */
  readonly otherType: string;
  readonly otherLayer: string;
  readonly reason: string;
}

export interface AnnotationReply {
  readonly author: string;
  readonly content: string;
  readonly createdAt: string | undefined;
}

/** A comment on an element. */
export interface Annotation extends AnnotationReply, Place {
  /** As written. */
  readonly elementId: string;
  readonly tags: readonly string[];
  readonly resolved: boolean;
  readonly replies: readonly AnnotationReply[];
}

/** A layer that has no files, and should have. */
export interface VanishedLayer {
  readonly layer: string;
  /** How many it should have. */
  readonly elements: number;
  readonly evidence: 'manifest' | 'previous-load';
  /** The layer's line in the manifest. */
  readonly line?: number;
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
  /** Links that are absent on purpose. */
  readonly acceptedGaps?: readonly AcceptedGap[];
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
  /** `declared` unless it says otherwise. */
  readonly via?: Via;
}

/** `code`: seen in the code's imports, and not in the model. Its `file` and `line` are those of the import. */
export type Via = 'declared' | 'inline' | 'code';

/** Each end is an element's id or, where it dangles, the text as written. */
export interface Link extends Row {
  readonly via: Via;
  /** The `?query` or `#fragment` after an inline link's id. Links that differ in it are distinct. */
  readonly query?: string;
  readonly dangling?: 'source' | 'target' | 'both';
  /** An end of the form `@model/id`, in another model that the manifest declares. It neither resolves nor dangles. */
  readonly external?: 'source' | 'target' | 'both';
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
  /** How many elements `dr` counted in each layer when it last wrote. */
  readonly elementCounts: readonly { layer: string; elements: number; line: number }[];
  /** `codebase_path`: the folder of the code, relative to the model's root. */
  readonly codebase: { path: string; line: number } | undefined;
  /** The names of the other models that links may lead to, in lower case. */
  readonly externalModels: readonly string[];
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
