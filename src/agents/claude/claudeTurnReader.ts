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
import { TurnMonitor, type TurnFailure } from '../claudeShared/turnMonitor';
import { describeClaudeCall } from './claudeTools';

export interface TurnOutcome {
  usage?: TokenUsage;
  failure?: TurnFailure;
}

export class ClaudeTurnReader {
  private readonly drafts: Drafts;
  private readonly monitor: TurnMonitor;
  private hasText = false;

  constructor(
    readonly turn: AgentTurn,
    private readonly toolbox: Toolbox,
  ) {
    this.drafts = new Drafts(turn);
    this.monitor = new TurnMonitor(turn, { relaysRemarks: true });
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
    this.monitor.read(line);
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
    if (error !== undefined) return;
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
          ...describeClaudeCall(block.name, block.input, this.toolbox),
        });
      }
    }
  }

  private readSystem(line: SystemLine): void {
    if (line.subtype === 'api_retry') {
      this.drafts.discard();
      this.turn.emit(retryEvent(line));
    }
  }

  private readResult(line: ResultLine): TurnOutcome {
    const usage = line.usage && {
      input:
        line.usage.input_tokens + line.usage.cache_creation_input_tokens + line.usage.cache_read_input_tokens,
      output: line.usage.output_tokens,
    };
    this.monitor.read(line);
    const { failure } = this.monitor;
    // The result repeats the last text, so it is used only if no text was streamed.
    if (!failure && !this.hasText && line.result) this.drafts.confirm('text', line.result);
    return { usage, failure };
  }
}
