/** Turns the transcript and transient lines of one turn into events. */
import type { TokenUsage } from '../../protocol/agent';
import type { Toolbox } from '../agent';
import type { AgentTurn } from '../agentTurn';
import { Drafts } from './drafts';
import { retryEvent } from '../claudeShared/apiRetries';
import type {
  AssistantLine,
  ResultLine,
  StreamLine,
  SystemLine,
  TranscriptLine,
  TransientLine,
} from '../claudeShared/claudeMessages';
import { describeCall } from './claudeTools';

export interface TurnOutcome {
  usage?: TokenUsage;
  /** `code` is Claude Code's, such as `rate_limit`. */
  failure?: { code?: string; text: string };
}

export class ClaudeTurnReader {
  private readonly drafts: Drafts;
  private failure: TurnOutcome['failure'];
  private hasText = false;

  constructor(
    readonly turn: AgentTurn,
    private readonly toolbox: Toolbox,
  ) {
    this.drafts = new Drafts(turn);
  }

  /** Returns the outcome with the line that ends the turn. */
  read(line: TranscriptLine | TransientLine): TurnOutcome | undefined {
    if (line.type === 'result') return this.readResult(line);
    if (line.type === 'stream_event') this.readStream(line);
    else if (line.type === 'assistant') this.readAssistant(line);
    else if (line.type === 'system') this.readSystem(line);
    else if (line.type === 'user') {
      this.drafts.keepConfirmed();
      for (const { tool_use_id: id, content: output, is_error } of line.message.content) {
        this.turn.emit({ type: 'tool-result', id, output, isError: is_error === true });
      }
    }
    return undefined;
  }

  private readStream({ event, abandoned_blocks }: StreamLine): void {
    const { delta, index } = event;
    if (abandoned_blocks) this.drafts.discard(abandoned_blocks.from_block_index);
    else if (event.type === 'message_start') this.drafts.enterMessage(event.message?.id);
    else if (delta?.text !== undefined) {
      this.hasText = true;
      this.drafts.add(index, 'text', delta.text);
    } else if (delta?.thinking !== undefined) this.drafts.add(index, 'thinking', delta.thinking);
    else if (delta?.stop_reason !== undefined) {
      if (delta.stop_reason === 'max_tokens') this.turn.markTextCut();
      this.drafts.keepConfirmed();
    }
  }

  private readAssistant({ message, error }: AssistantLine): void {
    if (error !== undefined) {
      const text = message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
      this.failure = { code: error, text };
      return;
    }
    this.failure = undefined;
    this.drafts.enterMessage(message.id);
    for (const block of message.content) {
      this.hasText ||= block.type === 'text';
      if (block.type === 'text') this.drafts.confirm('text', block.text);
      else if (block.type === 'thinking') this.drafts.confirm('thinking', block.thinking);
      else {
        this.drafts.keepConfirmed();
        this.turn.emit({
          type: 'tool',
          id: block.id,
          ...describeCall(block.name, block.input, this.toolbox),
        });
      }
    }
  }

  private readSystem(line: SystemLine): void {
    if (line.subtype === 'api_retry') {
      this.drafts.discard();
      this.turn.emit(retryEvent(line));
    } else if (line.subtype === 'compact_boundary') {
      this.turn.emit({
        type: 'notice',
        text: 'Claude Code summarised the earlier conversation to make room.',
      });
    } else if (line.subtype === 'model_fallback') {
      const other = line.fallback_model ?? 'another model';
      this.turn.emit({
        type: 'notice',
        text: `The model is not available, so Claude Code is trying ${other}.`,
      });
    }
  }

  private readResult(line: ResultLine): TurnOutcome {
    const usage = line.usage && {
      input:
        line.usage.input_tokens + line.usage.cache_creation_input_tokens + line.usage.cache_read_input_tokens,
      output: line.usage.output_tokens,
    };
    // A failed API call has the subtype "success".
    const isError = line.is_error ?? this.failure !== undefined;
    if (!isError && !line.subtype?.startsWith('error')) {
      // The result repeats the last text, so it is used only if no text was streamed.
      if (!this.hasText && line.result) this.drafts.confirm('text', line.result);
      return { usage };
    }
    const text = line.result ?? line.errors?.join('\n') ?? line.subtype ?? '';
    const code = line.api_error_status === 401 ? 'authentication_failed' : undefined;
    return { usage, failure: this.failure ?? { code, text } };
  }
}
