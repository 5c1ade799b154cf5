/** Writes an agent's events into the transcript, as one answer. */
import type { AgentEvent } from '../../agents/agent';
import { answerText, type Citation, type Entry } from '../../protocol/transcript';
import type { ReferenceChecker } from '../citations/checker';
import { settledPart } from '../citations/mentions';
import { finished } from '../history/format';
import { newId, type Transcript } from '../conversation/transcript';

type Content = Exclude<AgentEvent, { type: 'permission' | 'permission-withdrawn' | 'retry' }>;

const CHECK_EVERY_MS = 150;
/** A longer text is checked only when it is whole. */
const MAX_CHECKED_STREAM_LENGTH = 100_000;

export class AnswerWriter {
  /** The entry for each of the agent's ids, which need not be unique beyond the turn. */
  private readonly ids = new Map<string, string>();
  /** For each entry, the references that the page has been sent. */
  private readonly sent = new Map<string, Set<string>>();
  private readonly unchecked = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private checking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly transcript: Transcript,
    private readonly checker: ReferenceChecker,
  ) {}

  get text(): string {
    return answerText(this.entries);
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
        const entry = transcript.find(id);
        if (entry?.kind === 'text' && entry.text.length <= MAX_CHECKED_STREAM_LENGTH) this.checkSoon(id);
        return;
      }
      case 'block-end':
        this.endBlock(transcript.find(this.idFor(`block ${event.block}`)));
        return;
      case 'discard': {
        const entry_id = this.idFor(`block ${event.block}`);
        if (transcript.find(entry_id))
          transcript.emit({ method: 'chat.response.discard', params: { entry_id } });
        return;
      }
      case 'tool': {
        const { name, input, hostTool: query, command, diffs } = event;
        const tool_use_id = this.idFor(`tool ${event.id}`, event.id);
        const params = { tool_use_id, tool_name: name, tool_input: input, query, command, diffs };
        transcript.emit({ method: 'chat.tool.invoke', params });
        return;
      }
      case 'tool-result': {
        const tool_use_id = this.idFor(`tool ${event.id}`, event.id);
        const params = { tool_use_id, result: event.output, is_error: event.isError, diffs: event.diffs };
        transcript.emit({ method: 'chat.tool.result', params });
        this.checkSoon(tool_use_id);
        return;
      }
      case 'plan':
        transcript.put({ kind: 'plan', id: this.idFor('plan'), steps: event.steps });
        return;
      case 'notice':
        transcript.notice(event.text);
    }
  }

  /** Closes whatever is still open, and holds the whole answer against the model as it is now. */
  async finish(): Promise<Citation[]> {
    for (const entry of this.entries) {
      if (entry.kind === 'tool' && entry.state === 'running') this.transcript.put(finished(entry));
      else this.endBlock(entry);
    }
    clearTimeout(this.timer);
    await this.checking;
    this.checker.forget();
    const citations = new Map<string, Citation>();
    for (const entry of this.entries) {
      if (entry.kind !== 'text' && !this.unchecked.has(entry.id)) continue;
      const checked = await this.check(entry.id);
      if (entry.kind === 'text')
        for (const { kind, text, found } of checked) citations.set(text, { kind, text, found });
    }
    return [...citations.values()];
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
    if (entry.kind === 'text') this.checkSoon(entry.id);
  }

  private checkSoon(id: string): void {
    this.unchecked.add(id);
    this.timer ??= setTimeout(() => {
      const ids = [...this.unchecked];
      this.unchecked.clear();
      this.timer = undefined;
      this.checking = this.checking.then(() => Promise.all(ids.map((one) => this.check(one))));
    }, CHECK_EVERY_MS);
  }

  private async check(id: string): Promise<Citation[]> {
    const entry = this.transcript.find(id);
    const references = await (entry?.kind === 'text'
      ? this.checker.check(entry.streaming ? settledPart(entry.text) : entry.text)
      : this.checker.linksIn(entry?.kind === 'tool' && entry.query ? (entry.result ?? '') : ''));
    const sent = this.sent.get(id) ?? new Set();
    this.sent.set(id, sent);
    const fresh = references.filter(
      ({ text, found }) => sent.size < sent.add(`${String(found)} ${text}`).size,
    );
    if (fresh.length > 0 && this.transcript.find(id)) {
      this.transcript.emit({ method: 'chat.references', params: { entry_id: id, references: fresh } });
    }
    return references;
  }
}
