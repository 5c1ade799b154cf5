/** What sessions share, whatever their protocol: one turn at a time, and every turn ends. */
import { uptime } from 'node:os';
import { AgentError, type AgentEvent, type PermissionAnswer, type Prompt, type TurnEnd } from './agent';
import { settlesWithin } from '../base/deadline';
import type { AgentHost } from './agentHost';
import type { AgentProcess } from './process/agentProcess';
import { AgentTurn } from './agentTurn';

interface RunningTurn {
  turn: AgentTurn;
  /** Settles when the agent ends the turn or dies. */
  outcome: Promise<TurnEnd>;
  settle(end: TurnEnd): void;
  /** How the turn will end, once DrBot has asked the agent to stop. */
  forcedEnd?: TurnEnd;
}

const RESEND_ADVICE = 'Send your message again to go on in the same chat.';

export abstract class ProcessSession {
  private running: RunningTurn | undefined;
  private hasSent = false;

  constructor(
    protected readonly agent: AgentProcess,
    protected readonly host: AgentHost,
  ) {
    void agent.gone.then(() => this.handleExit());
  }

  get alive(): boolean {
    return this.agent.alive;
  }

  async send(prompt: Prompt, listener: (event: AgentEvent) => void): Promise<TurnEnd> {
    if (this.running) {
      const error = new AgentError(
        'failed',
        `${this.agent.name} is still answering. Wait for it, or stop it.`,
      );
      return { status: 'error', error };
    }
    if (!this.alive) {
      await this.agent.gone;
      return { status: 'error', error: this.agent.exitError(RESEND_ADVICE) };
    }
    // What the agent said while it started may explain why its first turn fails.
    if (this.hasSent) this.agent.diagnostics.reset();
    this.hasSent = true;

    const since = uptime();
    let settle: RunningTurn['settle'] = () => undefined;
    const outcome = new Promise<TurnEnd>((resolve) => (settle = resolve));
    const running: RunningTurn = { turn: new AgentTurn(listener, this.host.log), outcome, settle };
    this.running = running;
    this.begin(prompt, running.turn);

    const reported = await outcome;
    // The usage of a stopped turn leaves out the call that was interrupted, so it is not passed on.
    const end = running.forcedEnd ?? reported;
    const { shellSince } = running.turn;
    // A process keeps the credentials that it started with, so only a new one sees a new sign-in.
    if (end.status === 'error' && (end.error.kind === 'sign-in' || end.error.details.isAccessDenied))
      await this.agent.close();
    else if (running.forcedEnd && shellSince !== undefined) await this.agent.endCommands(since, shellSince);
    this.running = undefined;
    return end;
  }

  answer(requestId: string, answer: PermissionAnswer): void {
    if (!this.isStopping) this.running?.turn.answer(requestId, answer);
  }

  interrupt(): void {
    this.stop({ status: 'cancelled' });
  }

  close(): Promise<void> {
    this.interrupt();
    return this.agent.close();
  }

  /** Sends the prompt. The subclass calls `endTurn` when the agent has finished with it. */
  protected abstract begin(prompt: Prompt, turn: AgentTurn): void;

  /** Asks the agent to abandon the turn. */
  protected abstract requestStop(): void;

  /** Ends a turn that is still running when the process has gone. */
  protected handleExit(): void {
    this.endTurn({ status: 'error', error: this.agent.exitError(RESEND_ADVICE) });
  }

  protected get isStopping(): boolean {
    return this.running?.forcedEnd !== undefined;
  }

  protected endTurn(end: TurnEnd): void {
    this.running?.turn.end();
    this.running?.settle(end);
  }

  /** Ends the turn as `forcedEnd`, by ending the process if the agent will not listen. */
  protected stop(forcedEnd: TurnEnd): void {
    const { running } = this;
    if (!running || running.forcedEnd || running.turn.isOver) return;
    running.forcedEnd = forcedEnd;
    running.turn.isStopping = true;
    void this.enforceStop(running);
  }

  private async enforceStop({ turn, outcome }: RunningTurn): Promise<void> {
    if (turn.shellSince !== undefined) await this.agent.recordMembers();
    if (turn.isOver) return;
    this.requestStop();
    turn.withdrawAll();
    if (await settlesWithin(outcome, this.host.timeouts.stopMs)) return;
    this.host.log.warn(`${this.agent.name} did not stop when asked, so its process is being ended.`);
    await this.agent.kill();
  }
}
