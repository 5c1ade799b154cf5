import { uptime } from 'node:os';
import { errorMessage } from '../base/errors';
import type { Log } from '../base/log';
import type { AgentEvent, PermissionAnswer } from './agent';
import { TextContinuation } from './textContinuation';

type PermissionEvent = Extract<AgentEvent, { type: 'permission' }>;
/** Called with undefined when the turn is stopped or ends before the user answers. */
type Reply = (answer?: PermissionAnswer) => void;

/** The events of one turn. Whatever the agent does, each block is closed once and each request is settled once. */
export class AgentTurn {
  /** The system's uptime when the agent first called a shell. From then on it may have left commands running. */
  shellSince: number | undefined;
  /** Set once DrBot has decided to stop the turn. A tool that fails from then on was stopped. */
  isStopping = false;

  private readonly openBlocks = new Set<string>();
  private readonly shownBlocks = new Set<string>();
  private readonly tools = new Set<string>();
  private readonly deniedTools = new Set<string>();
  private readonly requests = new Map<string, Reply>();
  private readonly continuation = new TextContinuation(() => this.newBlock());
  private blockCount = 0;
  private over = false;

  constructor(
    private readonly listener: (event: AgentEvent) => void,
    private readonly log: Log,
  ) {}

  get isOver(): boolean {
    return this.over;
  }

  newBlock(): string {
    return `block-${++this.blockCount}`;
  }

  emit(event: AgentEvent): void {
    for (const rewritten of this.continuation.rewrite(event)) this.deliver(this.withOutcome(rewritten));
  }

  /** The block that the latest text went into. */
  get lastTextBlock(): string | undefined {
    return this.continuation.lastTextBlock;
  }

  /** The tool call was refused by the user or by a rule, so its error is no failure. */
  markDenied(toolId: string): void {
    this.deniedTools.add(toolId);
  }

  /** The open text reached the token limit. The next text, if any comes, continues it. */
  markTextCut(): void {
    this.continuation.markCut();
  }

  private deliver(event: AgentEvent): void {
    if (this.over || !this.admit(event)) return;
    try {
      this.listener(event);
    } catch (error) {
      this.log.warn(`A listener failed on a ${event.type} event: ${errorMessage(error)}`);
    }
  }

  ask(request: Omit<PermissionEvent, 'type'>, reply: Reply): void {
    if (this.over) {
      reply();
      return;
    }
    if (this.requests.has(request.requestId)) return;
    const { toolId, name, input, command, diffs } = request;
    if (toolId !== undefined && !this.tools.has(toolId)) {
      this.emit({ type: 'tool', id: toolId, name, input, command, diffs });
    }
    this.requests.set(request.requestId, (answer) => {
      if (answer?.allow === false && toolId !== undefined) this.markDenied(toolId);
      reply(answer);
    });
    this.emit({ type: 'permission', ...request });
  }

  answer(requestId: string, answer: PermissionAnswer): void {
    const reply = this.requests.get(requestId);
    this.requests.delete(requestId);
    reply?.(answer);
  }

  withdraw(requestId: string): void {
    const reply = this.requests.get(requestId);
    if (!reply) return;
    this.requests.delete(requestId);
    reply();
    this.emit({ type: 'permission-withdrawn', requestId });
  }

  withdrawAll(): void {
    for (const requestId of this.requests.keys()) this.withdraw(requestId);
  }

  noteShell(): void {
    this.shellSince ??= uptime();
  }

  /** Keeps any partial text, and emits nothing afterwards. */
  end(): void {
    this.withdrawAll();
    for (const id of this.deniedTools) this.emit({ type: 'tool-result', id, output: '', isError: true });
    for (const block of this.openBlocks) this.deliver({ type: 'block-end', block });
    this.over = true;
  }

  private withOutcome(event: AgentEvent): AgentEvent {
    if (event.type !== 'tool-result') return event;
    if (this.deniedTools.has(event.id)) return { ...event, outcome: 'denied' };
    return event.isError && this.isStopping ? { ...event, outcome: 'stopped' } : event;
  }

  private admit(event: AgentEvent): boolean {
    switch (event.type) {
      case 'delta':
        if (event.text === '') return false;
        this.openBlocks.add(event.block);
        this.shownBlocks.add(event.block);
        return true;
      case 'retract':
        this.openBlocks.delete(event.block);
        return this.shownBlocks.delete(event.block);
      case 'block-end':
      case 'discard':
        return this.openBlocks.delete(event.block);
      case 'tool':
        if (event.command !== undefined) this.noteShell();
        this.tools.add(event.id);
        return true;
      case 'tool-result':
        return this.tools.delete(event.id);
      default:
        return true;
    }
  }
}
