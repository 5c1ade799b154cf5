/** Writes an agent's events into the transcript, as one answer. */
import { AgentError, type AgentEvent, type TurnEnd } from '../../agents/agent';
import { answerText, type Entry } from '../../protocol/transcript';
import type { ReferenceChecker } from '../citations/checker';
import { AnswerReferences, type Tally } from '../citations/answerReferences';
import { finished } from '../history/format';
import { newId, type Transcript } from '../conversation/transcript';

type Content = Exclude<AgentEvent, { type: 'permission' | 'permission-withdrawn' | 'retry' | 'activity' }>;

export class AnswerWriter {
  /** The entry for each of the agent's ids, which need not be unique beyond the turn. */
  private readonly ids = new Map<string, string>();
  private readonly references: AnswerReferences;

  constructor(
    private readonly transcript: Transcript,
    checker: ReferenceChecker,
  ) {
    this.references = new AnswerReferences(transcript, checker);
  }

  get text(): string {
    return answerText(this.entries);
  }

  /** The id of the entry for an agent's tool call. */
  toolEntryId(callId: string): string {
    return this.idFor(`tool ${callId}`, callId);
  }

  /** The name of a tool that has not returned. */
  get runningTool(): string | undefined {
    const tool = this.entries.findLast((entry) => entry.kind === 'tool' && entry.state === 'running');
    return tool?.kind === 'tool' ? (tool.query ?? tool.name) : undefined;
  }

  add(event: Content): void {
    const { transcript } = this;
    switch (event.type) {
      case 'delta': {
        const id = this.idFor(`block ${event.block}`);
        this.chunk(event.kind, id, event.text, false);
        if (event.kind === 'text') this.references.entryChanged(id);
        return;
      }
      case 'block-end':
        this.endBlock(transcript.find(this.idFor(`block ${event.block}`)));
        return;
      case 'discard':
      case 'retract': {
        const entry_id = this.idFor(`block ${event.block}`);
        if (transcript.find(entry_id))
          transcript.emit({ method: 'chat.response.discard', params: { entry_id } });
        return;
      }
      case 'tool': {
        const { name, input, hostTool: query, command, diffs } = event;
        const tool_use_id = this.toolEntryId(event.id);
        const params = { tool_use_id, tool_name: name, tool_input: input, query, command, diffs };
        transcript.emit({ method: 'chat.tool.invoke', params });
        return;
      }
      case 'tool-result': {
        const tool_use_id = this.toolEntryId(event.id);
        const params = {
          tool_use_id,
          result: event.output,
          is_error: event.isError,
          outcome: event.outcome,
          diffs: event.diffs,
        };
        transcript.emit({ method: 'chat.tool.result', params });
        this.references.entryChanged(tool_use_id);
        return;
      }
      case 'plan':
        transcript.put({ kind: 'plan', id: this.idFor('plan'), steps: event.steps });
        return;
      case 'notice':
        transcript.put({
          kind: 'notice',
          id: newId(),
          text: event.text,
          ...(event.isWarning && { isWarning: true }),
        });
    }
  }

  /** An agent reports success also when it refused, wrote nothing, or wrote only what led up to a tool call. */
  errorIfUnanswered(end: TurnEnd, agentName: string): AgentError | undefined {
    if (end.status !== 'complete') return undefined;
    if (end.stoppedEarly === 'refusal') {
      return new AgentError(
        'failed',
        `${agentName} refused to answer. Use other words, or choose another model.`,
      );
    }
    const last = this.entries.findLast(
      (entry) => entry.kind === 'tool' || (entry.kind === 'text' && entry.text.trim() !== ''),
    );
    if (last?.kind === 'text') return undefined;
    const when = last ? ' after a tool call,' : '';
    return new AgentError(
      'failed',
      `${agentName} ended its turn${when} without an answer. Retry, or ask in other words.`,
    );
  }

  /** Closes whatever is still open, and holds the whole answer against the model as it is now. */
  finish({ isCut }: { isCut: boolean }): Promise<Tally> {
    for (const entry of this.entries) {
      if (entry.kind === 'tool' && entry.state === 'running') this.transcript.put(finished(entry));
      else this.endBlock(entry);
    }
    return this.references.finish(this.entries, isCut);
  }

  private get entries(): Entry[] {
    return [...this.ids.values()].flatMap((id) => this.transcript.find(id) ?? []);
  }

  private idFor(key: string, preferred?: string): string {
    const id = this.ids.get(key) ?? (preferred && !this.transcript.find(preferred) ? preferred : newId());
    this.ids.set(key, id);
    return id;
  }

  private chunk(kind: 'text' | 'thinking', entry_id: string, content: string, is_final: boolean): void {
    const params = { entry_id, content, is_final };
    this.transcript.emit(
      kind === 'text' ? { method: 'chat.response.chunk', params } : { method: 'chat.thinking.chunk', params },
    );
  }

  private endBlock(entry: Entry | undefined): void {
    if (!entry || !('streaming' in entry) || !entry.streaming) return;
    this.chunk(entry.kind, entry.id, '', true);
    if (entry.kind === 'text') this.references.entryChanged(entry.id);
  }
}
