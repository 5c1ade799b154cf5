/** The entries of a conversation, as the host keeps them and the chat page shows them. */
import type { FileDiff, PlanStep, Question, SignInMethod, TokenUsage } from './agent';
import type { ElementCard } from './element';
import type { ProposalEntry } from './proposalCard';
import type { ResultView } from './resultView';

export type Attachment =
  | { kind: 'element'; id: string }
  /**
   * `path` is absolute or relative to the model's root; `lines` are the first and last, from 1. Without `lines`,
   * `cursorLine` says where the user is, and which part of a long file to send.
   */
  | { kind: 'file'; path: string; lines?: [number, number]; cursorLine?: number }
  /** The git diff from `ref`, or from HEAD, to the commit `to`, or to the working tree. */
  | { kind: 'diff'; ref?: string; to?: string }
  | ImageAttachment;

/** An image that the host has stored. `id` comes from `image.add`. */
export interface ImageAttachment {
  kind: 'image';
  id: string;
  name: string;
}

/** Something that went to the agent with a question. `text` is exactly what was sent. */
export interface ContextItem {
  kind: Attachment['kind'] | 'search' | 'query' | 'update' | 'recap' | 'correction';
  label: string;
  text: string;
  layer?: string;
  /** The id of the stored image that followed `text`. */
  image?: string;
}

export interface Citation {
  kind: 'element' | 'link' | 'file';
  text: string;
  found: boolean;
  /** Set on an element that is in the model, and whose code was gone when the answer ended. */
  isGone?: boolean;
}

/** Something in an answer that looks like a reference, and that could not be judged. */
export interface UncheckedReference {
  text: string;
  reason: string;
}

/** A citation, with what the page needs to make it a link. */
export type Reference = Citation &
  (
    | {
        kind: 'element';
        /** The element itself if it was found, else the nearest one. */
        card?: ElementCard;
      }
    | { kind: 'link'; from: string; predicate: string; to: string }
    | {
        kind: 'file';
        path: string;
        line?: number;
        /** Why it was not found, where the file exists and its line or symbol does not. */
        reason?: string;
      }
  );

export type TurnStatus = 'complete' | 'cancelled' | 'error';

export interface Failure {
  kind: 'no-model' | 'untrusted' | 'unavailable' | 'sign-in' | 'failed';
  message: string;
  /** `runnable` is false for a method that only has instructions. */
  signIn?: (SignInMethod & { runnable: boolean })[];
}

export interface UserEntry {
  kind: 'user';
  id: string;
  text: string;
  attachments: Attachment[];
  context: ContextItem[];
  /** The ids of the query results that were unsent when it was written. `context` has those that went with it. */
  results?: string[];
  /** The `end` entry of the answer that it asks to correct. */
  corrects?: string;
}

export interface TextEntry {
  kind: 'text' | 'thinking';
  id: string;
  text: string;
  streaming: boolean;
  references?: Reference[];
}

export interface ToolEntry {
  kind: 'tool';
  id: string;
  name: string;
  input: unknown;
  /** The name in the catalogue, when the tool is one of DrBot's queries. */
  query?: string;
  command?: string;
  state: 'running' | 'done' | 'failed' | 'stopped' | 'denied';
  result?: string;
  /** Set if the tool ran, and the proposal that it made has problems. */
  problemCount?: number;
  diffs?: FileDiff[];
  references?: Reference[];
}

export type Decision = 'allow' | 'allowForChat' | 'deny';

export interface ApprovalEntry {
  kind: 'approval';
  id: string;
  tool: string;
  input: unknown;
  command?: string;
  diffs?: FileDiff[];
  questions?: Question[];
  state: 'waiting' | 'withdrawn' | Decision;
  reason?: string;
  answers?: Record<string, string>;
}

/** The result of a query that ran with no agent. */
export interface QueryEntry {
  kind: 'query';
  id: string;
  name: string;
  input: Record<string, unknown>;
  title: string;
  text: string;
  failed: boolean;
  /** The commit that `changes` compared with, which a review's diff must use too. */
  commit?: string;
  /** The commit at which a range ended. Without it, `changes` looked at the working tree. */
  toCommit?: string;
  /** True for a result that could be reviewed, but holds no change. */
  nothingToReview?: boolean;
  /** Set when `proposal.fromResult` can make a proposal from the result. */
  repair?: 'sync' | 'todo';
  /** True for the search that stands in for an answer when there is no agent. */
  fallback?: boolean;
  /** True once the user has said that it is not to go with the next question. */
  withheld?: boolean;
  /** What the page draws in place of `text`. */
  view?: ResultView;
  references?: Reference[];
}

export interface PlanEntry {
  kind: 'plan';
  id: string;
  steps: PlanStep[];
}

export interface NoticeEntry {
  kind: 'notice';
  id: string;
  text: string;
  isWarning?: boolean;
}

/** Closes each question, whether or not the agent ever saw it. */
export interface EndEntry {
  kind: 'end';
  id: string;
  status: TurnStatus;
  citations: Citation[];
  unchecked?: UncheckedReference[];
  durationMs?: number;
  usage?: TokenUsage;
  failure?: Failure;
}

export type Entry =
  | UserEntry
  | TextEntry
  | ToolEntry
  | ApprovalEntry
  | QueryEntry
  | ProposalEntry
  | PlanEntry
  | NoticeEntry
  | EndEntry;

/** Such as "7 references found in the model, 1 not, 2 not checked". Undefined if the answer named none. */
export function referenceTally(
  citations: Citation[],
  unchecked: UncheckedReference[] = [],
): string | undefined {
  const references = (amount: number) => `${amount} ${amount === 1 ? 'reference' : 'references'}`;
  if (citations.length === 0)
    return unchecked.length > 0 ? `${references(unchecked.length)} not checked` : undefined;
  const found = citations.filter((citation) => citation.found).length;
  const missing = citations.length - found;
  const parts = [
    found > 0 ? `${references(found)} found in the model` : `${references(missing)} not found in the model`,
  ];
  if (found > 0 && missing > 0) parts.push(`${missing} not`);
  if (unchecked.length > 0) parts.push(`${unchecked.length} not checked`);
  const gone = citations.filter(({ isGone }) => isGone).length;
  if (gone > 0) parts.push(`${gone} ${gone === 1 ? 'describes' : 'describe'} code that is gone`);
  return parts.join(', ');
}

/** The answer that these entries make: their texts, with thinking and tools left out. */
export function answerText(entries: Entry[]): string {
  return entries.flatMap((entry) => (entry.kind === 'text' && entry.text ? [entry.text] : [])).join('\n\n');
}

/** Whether the agent wrote or did anything in these entries. */
export function isAnswered(entries: Entry[]): boolean {
  return entries.some(({ kind }) => kind === 'text' || kind === 'tool' || kind === 'approval');
}

/** The entries of the turn that is open at the end of `entries`, from its question on. */
export function lastTurn(entries: Entry[]): Entry[] {
  const start = entries.findLastIndex((entry) => entry.kind === 'user');
  return start < 0 ? [] : entries.slice(start);
}

/** The input's first piece of text, which for nearly every tool is what it acts on. */
export function toolSubject(input: unknown): string {
  const values: unknown[] = typeof input === 'object' && input !== null ? Object.values(input) : [input];
  return (values.flat().find((value) => typeof value === 'string') ?? '').slice(0, 300);
}
