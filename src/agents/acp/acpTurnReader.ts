/** Turns the updates of one turn into events. */
import type { Toolbox, ToolCall } from '../agent';
import type { StreamLine, TranscriptLine, TransientLine } from '../claudeShared/claudeMessages';
import { TurnMonitor, type TurnFailure } from '../claudeShared/turnMonitor';
import type { AgentTurn } from '../agentTurn';
import { contentText, type ToolFields, type Update } from './acpMessages';
import { describeAcpCall, diffsOf, mergeFields, outputOf, type Dialect } from './toolCalls';

interface Tool {
  fields: ToolFields;
  /** The call as it was last announced. */
  shown: string;
  finished: boolean;
}

export class AcpTurnReader {
  /** How many pieces of the answer have arrived. */
  chunkCount = 0;
  endsSentence = false;
  /** The Claude adapter has forwarded Claude Code's last line, after which no text comes. */
  hasClaudeResult = false;

  private readonly monitor: TurnMonitor;
  private open: { block: string; key: string } | undefined;
  private failureText: string | undefined;
  private streamedIndex = -1;
  private readonly tools = new Map<string, Tool>();

  constructor(
    readonly turn: AgentTurn,
    private readonly toolbox: Toolbox,
    private readonly dialect: Dialect = {},
  ) {
    this.monitor = new TurnMonitor(turn, { relaysRemarks: false });
  }

  get claudeFailure(): TurnFailure | undefined {
    return this.monitor.failure;
  }

  read(update: Update): void {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk': {
        this.addText('text', contentText(update.content), update.messageId);
        return;
      }
      case 'agent_thought_chunk': {
        this.addText('thinking', contentText(update.content), update.messageId);
        return;
      }
      case 'tool_call':
      case 'tool_call_update':
        this.updateTool(update);
        return;
      case 'plan': {
        this.turn.emit({
          type: 'plan',
          steps: update.entries.map(({ content, status }) => ({ text: content, status })),
        });
        return;
      }
      case 'notice': {
        // The turn's error gives the hook's reason. The adapter's notice would repeat the whole prompt.
        if (this.monitor.hookReason !== undefined) return;
        this.turn.emit({
          type: 'notice',
          text: [update.title, update.description].filter(Boolean).join(': '),
          isWarning: update.severity === 'warning' || update.severity === 'error',
        });
        return;
      }
      default:
    }
  }

  /** Returns the call as it now stands. */
  updateTool(update: ToolFields): ToolCall {
    const id = update.toolCallId;
    const known = this.tools.get(id);
    const fields = mergeFields(known?.fields, update);
    const call = describeAcpCall(fields, this.toolbox, this.dialect);
    if (known?.finished) return call;

    const shown = JSON.stringify([call.name, call.input, call.diffs]);
    const finished = fields.status === 'completed' || fields.status === 'failed';
    this.tools.set(id, { fields, shown, finished });
    if (!known) this.closeBlock('block-end');
    if (fields.kind === 'execute' && call.hostTool === undefined) this.turn.noteShell();
    if (shown !== known?.shown) this.turn.emit({ type: 'tool', id, ...call });
    if (finished) {
      const isError = fields.status === 'failed';
      this.turn.emit({ type: 'tool-result', id, output: outputOf(fields), isError, diffs: diffsOf(fields) });
    }
    return call;
  }

  /** Takes a line of Claude Code's own output, which the Claude adapter forwards. */
  readClaudeLine(line: TranscriptLine | TransientLine): void {
    this.monitor.read(line);
    if (line.type === 'stream_event') this.followStream(line);
    this.hasClaudeResult ||= line.type === 'result';
    // The adapter sends Claude Code's report of a failure as part of the answer, and then again as the error.
    if (line.type === 'assistant' && line.error !== undefined) {
      this.failureText = line.message.content.find((block) => block.type === 'text')?.text;
    }
  }

  /** Only the API's own stream says that a draft was abandoned, or was cut by the token limit. */
  private followStream({ event, abandoned_blocks }: StreamLine): void {
    if (event.type === 'message_start') this.beginMessage();
    else if ((event.delta?.text ?? event.delta?.thinking) !== undefined) this.streamedIndex = event.index;
    else if (event.delta?.stop_reason === 'max_tokens') this.turn.markTextCut();
    else if (abandoned_blocks && this.streamedIndex >= abandoned_blocks.from_block_index)
      this.closeBlock('discard');
  }

  /** A result that came before a message is that of the stopped turn before, which the adapter can forward late. */
  private beginMessage(): void {
    this.streamedIndex = -1;
    this.hasClaudeResult = false;
    this.monitor.failure = undefined;
  }

  private closeBlock(type: 'block-end' | 'discard'): void {
    if (this.open) this.turn.emit({ type, block: this.open.block });
    this.open = undefined;
  }

  /** ACP marks no end of a block: one lasts until the kind of text or the message changes, or a tool is called. */
  private addText(kind: 'text' | 'thinking', text: string, messageId = ''): void {
    if (text === this.failureText || this.monitor.failure) return;
    this.chunkCount++;
    this.endsSentence = kind === 'text' && /[.!?。]\s*$/.test(text);
    const key = `${kind} ${messageId}`;
    if (this.open?.key !== key) this.closeBlock('block-end');
    this.open ??= { block: this.turn.newBlock(), key };
    this.turn.emit({ type: 'delta', block: this.open.block, kind, text });
  }
}
