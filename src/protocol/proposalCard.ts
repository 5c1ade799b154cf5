/** A proposal as the chat shows it, and the rules of its tick boxes, which host and page share. */
import { append } from '../base/collections';
import type { OpenQuestion, Proposal, ProposedChange, UndoRecord } from './proposal';
import type { Reference } from './transcript';

/** An `undone` proposal can be applied again. A `replaced` one gave way to a later proposal from the same origin. */
export const PROPOSAL_STATES = ['waiting', 'applied', 'undone', 'discarded', 'replaced'] as const;

export interface ProposalEntry extends Omit<Proposal, 'diff'> {
  kind: 'proposal';
  id: string;
  /** `agent`, or the query or command that made it. */
  origin: string;
  title: string;
  state: (typeof PROPOSAL_STATES)[number];
  open: OpenQuestion[];
  /** The indexes of the operations that the user has left out. Those that need them are left out too. */
  unticked: number[];
  /** The files that an agent's reasons name, found or not. */
  references?: Reference[];
  /** Why the last Apply or Undo did nothing. */
  refusal?: string;
  /** Present while it is applied. */
  undo?: UndoRecord;
  /** True from the user's Apply, Undo or Discard until the agent has been told of it. */
  isUnreported?: boolean;
}

export const PROPOSAL_ACTIONS = ['apply', 'undo', 'discard', 'reopen'] as const;
export type ProposalAction = (typeof PROPOSAL_ACTIONS)[number];

/** `open` hands the agent what the proposal left open. `deepen` asks it for the next layer of a new model. */
export const PROPOSAL_FOLLOW_UPS = ['open', 'deepen'] as const;
export type ProposalFollowUp = (typeof PROPOSAL_FOLLOW_UPS)[number];

export function isPending({ state }: ProposalEntry): boolean {
  return state === 'waiting' || state === 'undone';
}

/** The changes that Apply makes: those that are ticked and have no problem, and that need no other kind. */
export function chosenChanges({ changes, unticked, problems }: ProposalEntry): ProposedChange[] {
  const faulty = problems.flatMap(({ operation }) => operation ?? []);
  const excluded = withDependents(changes, [...unticked, ...faulty]);
  return changes.filter(({ operation }) => !excluded.has(operation));
}

/** Leaves out a warning that is only about unticked changes. */
export function relevantWarnings(entry: ProposalEntry): string[] {
  const leftOut = withDependents(entry.changes, entry.unticked);
  const causes = entry.warningCauses ?? [];
  const avoided = causes.filter(({ operations }) => operations.every((operation) => leftOut.has(operation)));
  const hidden = new Set(avoided.map(({ warning }) => warning));
  return entry.warnings.filter((warning) => !hidden.has(warning));
}

/** The ids that the card names but the model lacks: those still to be added, and those it has deleted. */
export function absentElements(entry: ProposalEntry): Set<string> {
  const made = new Set(entry.state === 'applied' ? chosenChanges(entry) : []);
  const absent = entry.changes.filter((change) => change.op === (made.has(change) ? 'delete' : 'add'));
  return new Set(absent.flatMap(({ elements }) => elements));
}

export function chosenOperations(entry: ProposalEntry): unknown[] {
  return chosenChanges(entry).map(({ operation }) => entry.operations[operation]);
}

/** Ticking a change ticks those that it needs, and brings back those that were left out only for needing it. */
export function untickedAfter(
  entry: ProposalEntry,
  operations: readonly number[],
  isTicked: boolean,
): number[] {
  const { changes, unticked } = entry;
  if (!isTicked) return [...new Set([...unticked, ...operations])];
  // Ticking one link of an unticked element does not bring back its other links.
  const wereAllUnticked = operations.every((operation) => unticked.includes(operation));
  const leftOut = wereAllUnticked ? unticked : [...withDependents(changes, unticked)];
  const needs = new Map(changes.map((change) => [change.operation, change.needs]));
  const ticked = reachable(operations, (operation) => needs.get(operation) ?? []);
  return leftOut.filter((operation) => !ticked.has(operation));
}

function withDependents(changes: readonly ProposedChange[], operations: readonly number[]): Set<number> {
  const dependents = new Map<number, number[]>();
  for (const { operation, needs } of changes) {
    for (const needed of needs) append(dependents, needed, operation);
  }
  return reachable(operations, (operation) => dependents.get(operation) ?? []);
}

function reachable(starts: readonly number[], next: (operation: number) => readonly number[]): Set<number> {
  const reached = new Set(starts);
  // A set is iterated as it grows.
  for (const operation of reached) {
    for (const other of next(operation)) reached.add(other);
  }
  return reached;
}
