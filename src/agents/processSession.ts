/** What sessions share, whatever their protocol: one turn at a time, and every turn ends. */
import { uptime } from 'node:os';
import { AgentError, type AgentEvent, type PermissionAnswer, type Prompt, type TurnEnd } from './agent';
import { settlesWithin } from '../base/deadline';
import type { Host } from './agentHost';
import type { AgentProcess } from './process/agentProcess';
import { Turn } from './agentTurn';

interface Running {
  turn: Turn;
  /** Settles when the agent ends the turn or dies. */
  outcome: Promise<TurnEnd>;
  settle(end: TurnEnd): void;
  /** How the turn will end, once DrBot has asked the agent to stop. */
  verdict?: TurnEnd;
}

const GO_ON = 'Send your message again to go on in the same chat.';

export abstract class ProcessSession {
  private running: Running | undefined;
  private hasSent = false;

  constructor(
    protected readonly agent: AgentProcess,
    protected readonly host: Host,
  ) {
    void agent.gone.then(() => this.endTurn({ status: 'error', error: agent.death(GO_ON) }));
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
      return { status: 'error', error: this.agent.death(GO_ON) };
    }
    // What the agent said while it started may explain why its first turn fails.
    if (this.hasSent) this.agent.diagnostics.reset();
    this.hasSent = true;

    const since = uptime();
    let settle: Running['settle'] = () => undefined;
    const outcome = new Promise<TurnEnd>((resolve) => (settle = resolve));
    const running: Running = { turn: new Turn(listener, this.host.log), outcome, settle };
    this.running = running;
    this.begin(prompt, running.turn);

    const reported = await outcome;
    const end = running.verdict ? { ...running.verdict, usage: reported.usage } : reported;
    const { shellSince } = running.turn;
    // A process keeps the credentials that it started with, so only a new one sees a new sign-in.
    if (end.status === 'error' && end.error.kind === 'sign-in') await this.agent.close();
    else if (running.verdict && shellSince !== undefined) await this.agent.endCommands(since, shellSince);
    this.running = undefined;
    return end;
  }

  answer(requestId: string, answer: PermissionAnswer): void {
    this.running?.turn.answer(requestId, answer);
  }

  interrupt(): void {
    this.stop({ status: 'cancelled' });
  }

  close(): Promise<void> {
    this.interrupt();
    return this.agent.close();
  }

  /** Sends the prompt. The subclass calls `endTurn` when the agent has finished with it. */
  protected abstract begin(prompt: Prompt, turn: Turn): void;

  /** Asks the agent to abandon the turn. */
  protected abstract requestStop(): void;

  protected get isStopping(): boolean {
    return this.running?.verdict !== undefined;
  }

  protected endTurn(end: TurnEnd): void {
    this.running?.turn.end();
    this.running?.settle(end);
  }

  /** Ends the turn as `verdict`, by ending the process if the agent will not listen. */
  protected stop(verdict: TurnEnd): void {
    const { running } = this;
    if (!running || running.verdict || running.turn.isOver) return;
    running.verdict = verdict;
    if (running.turn.shellSince !== undefined) this.agent.noteFamily();
    this.requestStop();
    running.turn.withdrawAll();
    void settlesWithin(running.outcome, this.host.timeouts.stopMs).then(async (stopped) => {
      if (stopped) return;
      this.host.log.warn(`${this.agent.name} did not stop when asked, so its process is being ended.`);
      await this.agent.kill();
    });
  }
}
