/** Watches a turn of Claude Code for what its text does not show: hooks, refusals, fallbacks and extra cost. */
import type { AgentTurn } from '../agentTurn';
import type { AssistantLine, ResultLine, SystemLine, TranscriptLine, TransientLine } from './claudeMessages';

export interface TurnFailure {
  /** Claude Code's own, such as `rate_limit`, or `hook` or `refusal`. */
  code?: string;
  /** The API's HTTP status. */
  status?: number;
  text: string;
}

/** The `terminal_reason`s of a turn whose answer is whole. */
const WHOLE_ANSWER = ['completed', 'stop_hook_prevented'];

export class TurnMonitor {
  /** Set by the `result` line of a turn that did not answer. */
  failure: TurnFailure | undefined;
  /** Set when a hook has ended the turn and said why. */
  hookReason: string | undefined;

  private apiFailure: TurnFailure | undefined;
  private hasReply = false;
  private hasWarnedOfOverage = false;
  private readonly blocksByLine = new Map<string, string>();

  /** The ACP adapter words Claude Code's remarks itself, so there `relaysRemarks` is false. */
  constructor(
    private readonly turn: AgentTurn,
    private readonly options: { relaysRemarks: boolean },
  ) {}

  /** Call this once the line's text, if it has any, has been emitted. */
  read(line: TranscriptLine | TransientLine): void {
    if (line.type === 'assistant') this.readAssistant(line);
    else if (line.type === 'system') this.readSystem(line);
    else if (line.type === 'result') this.failure = this.failureOf(line);
    else if (line.type === 'rate_limit_event' && line.rate_limit_info?.isUsingOverage) this.warnOfOverage();
  }

  private readAssistant({ uuid, supersedes, error, message }: AssistantLine): void {
    this.retract(supersedes);
    const text = message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    this.apiFailure = error === undefined ? undefined : { code: error, text };
    if (error !== undefined) return;
    this.hasReply = true;
    const block = this.turn.lastTextBlock;
    if (uuid !== undefined && block !== undefined && text !== '') this.blocksByLine.set(uuid, block);
  }

  private readSystem(line: SystemLine): void {
    const { original_model: original = 'The language model', fallback_model: fallback = 'another one' } =
      line;
    const { relaysRemarks } = this.options;
    switch (line.subtype) {
      case 'informational':
        if (line.prevent_continuation) this.hookReason = hookReasonIn(line);
        else if (relaysRemarks && line.content && line.level !== 'info') this.warn(line.content);
        return;
      case 'model_refusal_fallback':
        this.retract(line.retracted_message_uuids);
        if (relaysRemarks)
          this.warn(`${original} declined to answer, so Claude Code switched to ${fallback}.`);
        return;
      case 'model_fallback':
        this.warn(line.content ?? `${original} is not available, so Claude Code is trying ${fallback}.`);
        return;
      case 'status':
        if (line.status === 'compacting') {
          this.turn.emit({
            type: 'activity',
            text: 'Claude Code is summarising the conversation to make room.',
          });
        } else if (line.compact_error !== undefined) {
          this.warn(`Claude Code could not summarise the conversation: ${line.compact_error}`);
        }
        return;
      case 'compact_boundary':
        this.turn.emit({
          type: 'notice',
          text: 'Claude Code summarised the earlier conversation to make room.',
        });
        return;
      case 'permission_denied':
        if (line.tool_use_id !== undefined) this.turn.markDenied(line.tool_use_id);
    }
  }

  private failureOf(line: ResultLine): TurnFailure | undefined {
    // A failed API call has the subtype "success".
    const isError = (line.is_error ?? this.apiFailure !== undefined) || line.subtype?.startsWith('error');
    if (isError) {
      const status = line.api_error_status;
      const text = this.apiFailure?.text ?? line.result ?? line.errors?.join('\n') ?? line.subtype ?? '';
      if (line.stop_reason === 'refusal') return { code: 'refusal', text };
      return {
        code: this.apiFailure?.code ?? (status === 401 ? 'authentication_failed' : undefined),
        status,
        text,
      };
    }
    const reason = this.hookReason === undefined ? '' : ` (${this.hookReason})`;
    const wasNeverAsked = !this.hasReply && (line.num_turns === 0 || line.stop_reason === null);
    if (wasNeverAsked)
      return { code: 'hook', text: `a hook kept the question from the language model${reason}` };
    const { terminal_reason: ending = 'completed' } = line;
    if (ending === 'hook_stopped') return { code: 'hook', text: `a hook stopped the turn${reason}` };
    return WHOLE_ANSWER.includes(ending) ? undefined : { text: `it stopped early (${ending})` };
  }

  private retract(uuids: string[] = []): void {
    const blocks = uuids.flatMap((uuid) => this.blocksByLine.get(uuid) ?? []);
    for (const uuid of uuids) this.blocksByLine.delete(uuid);
    for (const block of blocks) this.turn.emit({ type: 'retract', block });
    if (blocks.length > 0) this.warn('Claude Code took back what it had begun to write.');
  }

  private warnOfOverage(): void {
    if (this.hasWarnedOfOverage) return;
    this.hasWarnedOfOverage = true;
    this.warn("Your plan's limit is used up, so this answer is billed as extra usage.");
  }

  private warn(text: string): void {
    this.turn.emit({ type: 'notice', text, isWarning: true });
  }
}

/** The line's `content` goes on to repeat the whole prompt, with DrBot's context. */
function hookReasonIn({ prompt_submit_outcome, content = '' }: SystemLine): string {
  return (
    (prompt_submit_outcome?.reason ?? content.split('Original prompt:')[0] ?? '').trim() || 'no reason given'
  );
}
