/** Changes to a model that wait for the user's Apply. docs/reference/proposals.md describes them. */
import type { ElementRef } from './element';

export interface SourceInput {
  file: string;
  symbol?: string;
}

interface Reasoned {
  /** Why the change is right, or the evidence for it. It is shown, and never written to the model. */
  reason?: string;
}

export interface AddOperation extends Reasoned {
  op: 'add';
  layer: string;
  type: string;
  name: string;
  /** `layer.type.slug`. By default the slug is made from the name. */
  id?: string;
  description?: string;
  attributes?: Record<string, unknown>;
  sources?: SourceInput[];
}

export interface UpdateOperation extends Reasoned {
  op: 'update';
  id: string;
  name?: string;
  description?: string;
  /** Merged into the element's attributes. Null removes one. */
  attributes?: Record<string, unknown>;
  /** Replaces all of the element's sources. */
  sources?: SourceInput[];
}

export interface DeleteOperation extends Reasoned {
  op: 'delete';
  id: string;
}

export interface LinkOperation extends Reasoned {
  op: 'link' | 'unlink';
  source: string;
  predicate: string;
  target: string;
}

/** An element is named by id, UUID or unique name, and one that the same proposal adds may be named too. */
export type Operation = AddOperation | UpdateOperation | DeleteOperation | LinkOperation;

/** Something that keeps a proposal from being applied. The message names the remedy. */
export interface ProposalProblem {
  /** The index in `operations`. Absent when the problem is the model's or the whole proposal's. */
  operation?: number;
  message: string;
}

export interface WarningCause {
  /** One of the proposal's `warnings`. */
  warning: string;
  /** Indexes in `operations`. Each of them gives the warning. */
  operations: number[];
}

/** One operation in plain words. */
export interface ProposedChange {
  /** The index in `operations`. */
  operation: number;
  op: Operation['op'];
  /** The layer of the element, or of the link's source. */
  layer: string;
  summary: string;
  /** The summary in pieces, with the elements that it names. Cards stored by earlier versions have none. */
  summaryParts?: (string | ElementRef)[];
  details: string[];
  /** The details with only the part of each source that changes. Absent when no source is replaced. */
  shortDetails?: string[];
  reason?: string;
  /** The operations without which this one cannot be applied. */
  needs: number[];
  /** The ids of the elements that it adds, changes, deletes or joins. */
  elements: string[];
}

/** Where Apply writes: the model's files, the active changeset, or a model that it creates. */
export type ProposalTarget = { kind: 'model' } | { kind: 'changeset'; name: string } | { kind: 'new' };

export interface Proposal {
  /** As they were given, so a proposal with problems may hold malformed ones. */
  operations: unknown[];
  problems: ProposalProblem[];
  /** A unified diff of the files that Apply would write. Empty when there are problems. */
  diff: string;
  changes: ProposedChange[];
  target: ProposalTarget;
  /** What the user should know before Apply. These do not block it. */
  warnings: string[];
  /** The warnings that are about some operations only. Cards stored by earlier versions have none. */
  warningCauses?: WarningCause[];
  /** Says what the operations were checked against, and what could not be checked. */
  checked: string;
  /** Differs whenever the content of one of the model's files does. */
  fingerprint: string;
}

/** What a proposal left out because it would be a guess. */
export interface OpenQuestion {
  /** One line that a person or an agent can act on. */
  summary: string;
  /** The summary in pieces, with an element in place of each id. Absent when it has no id. */
  summaryParts?: (string | ElementRef)[];
  element?: string;
  file?: string;
}

/** What Undo needs to put the files back. Paths are relative to the model's root. */
export interface UndoRecord {
  /** `before` is the old bytes, gzipped and in base64. Null stands for a file that is absent. */
  files: { file: string; before: string | null; afterHash: string | null }[];
  newFolders: string[];
}

export function targetText(target: ProposalTarget): string {
  if (target.kind === 'changeset') return `Apply stages it in the active changeset "${target.name}".`;
  return target.kind === 'new'
    ? 'Apply creates the model, in documentation-robotics/.'
    : "Apply edits the model's files.";
}

export function isProposal(data: object): data is Proposal & { open?: OpenQuestion[] } {
  return 'operations' in data && 'fingerprint' in data;
}
