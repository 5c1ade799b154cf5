/** Puts proposals into a transcript as cards. */
import { errorMessage } from '../../base/errors';
import type { AgentEvent } from '../../agents/agent';
import { isProposal, type OpenQuestion, type Proposal } from '../../protocol/proposal';
import { isPending, type ProposalEntry } from '../../protocol/proposalCard';
import type { Reference } from '../../protocol/transcript';
import { catalogueFacts } from '../../queries/catalogueFacts';
import type { ChatModel } from '../context/chatModel';
import { newId, type Transcript } from '../conversation/transcript';

/** The card replaces those from the same origin that are still pending. */
export function showProposal(
  transcript: Transcript,
  proposal: Proposal & { open?: OpenQuestion[] },
  { origin, title, references }: Pick<ProposalEntry, 'origin' | 'title' | 'references'>,
): void {
  for (const entry of transcript.entries) {
    const isReplaced = entry.kind === 'proposal' && entry.origin === origin && isPending(entry);
    if (isReplaced) transcript.put({ ...entry, state: 'replaced', refusal: undefined });
  }
  const { operations, open = [] } = proposal;
  const card = { kind: 'proposal', id: newId(), origin, title, state: 'waiting' } as const;
  transcript.put({ ...card, operations, ...previewOf(proposal), open, unticked: [], references });
}

/** The parts of a card that change when its operations are validated again. */
export function previewOf(proposal: Proposal) {
  const { problems, changes, target, warnings, warningCauses, checked, fingerprint } = proposal;
  return { problems, changes, target, warnings, warningCauses, checked, fingerprint };
}

/**
 * Makes a card of each valid proposal in one turn. An ACP agent's tools run in another process, so the query is run
 * again here from the call's input, for every agent alike.
 */
export class AgentProposals {
  private readonly calls = new Map<string, { query: string; input: unknown }>();
  private work = Promise.resolve();

  constructor(
    private readonly transcript: Transcript,
    private readonly chatModel: ChatModel,
    private readonly toolEntryId: (callId: string) => string,
  ) {}

  observe(event: AgentEvent): void {
    if (
      event.type === 'tool' &&
      event.hostTool &&
      catalogueFacts.get(event.hostTool)?.proposalTitle !== undefined
    ) {
      this.calls.set(event.id, { query: event.hostTool, input: event.input });
    }
    if (event.type !== 'tool-result') return;
    const call = this.calls.get(event.id);
    this.calls.delete(event.id);
    if (call && !event.isError) this.work = this.work.then(() => this.show(event.id, call.query, call.input));
  }

  /** Resolves when every card of the turn so far is in the transcript. */
  settled(): Promise<void> {
    return this.work;
  }

  private async show(callId: string, query: string, input: unknown): Promise<void> {
    try {
      const { data } = await this.chatModel.model.query(query, input);
      if (!isProposal(data)) return;
      if (data.problems.length > 0) this.markProblems(callId, data.problems.length);
      else if (data.changes.length > 0) {
        const references = await this.filesInReasons(data);
        showProposal(this.transcript, data, { origin: 'agent', title: 'Proposed changes', references });
      }
    } catch (error) {
      this.transcript.notice(
        `The agent made a proposal that DrBot cannot show. Ask for it again. ${errorMessage(error)}`,
      );
    }
  }

  /** Ids and links are not judged, as a reason may name those that its proposal adds. */
  private async filesInReasons({ changes }: Proposal): Promise<Reference[]> {
    const reasons = changes.flatMap(({ reason }) => reason ?? []);
    const { references } = await this.chatModel.checker().check(reasons.join('\n\n'));
    return references.filter(({ kind }) => kind === 'file');
  }

  private markProblems(callId: string, problemCount: number): void {
    const call = this.transcript.find(this.toolEntryId(callId));
    if (call?.kind === 'tool') this.transcript.put({ ...call, problemCount });
  }
}
