/** Owns one agent process that speaks JSON lines, from its start until nothing that it started is left. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { uptime } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { errorMessage, systemCode } from '../../base/errors';
import { AgentError } from '../agent';
import { settlesWithin } from '../../base/deadline';
import type { AgentHost } from '../agentHost';
import { agentEnvironment } from '../programs/environment';
import type { Program } from '../../base/programs/findProgram';
import { Diagnostics } from './diagnostics';
import type { ProcessInfo } from './processTable';
import { endProcessTree, listMembers, type ProcessTree } from './processTree';
import { LineSplitter, readLine, type JsonObject } from './lines';
import { startWatchdog } from './watchdog';

/** How long after a command has started its tool call may be read. */
const ANNOUNCEMENT_LAG_S = 0.1;

export interface Launch {
  /** The agent's name, for messages. */
  name: string;
  program: Program;
  args: string[];
  cwd: string;
  /** Added to the host's environment. */
  env?: Record<string, string>;
  /** Leaves what the agent starts running after it exits, such as the browser of a sign-in. */
  sparesChildren?: boolean;
}

const MIB = 1024 * 1024;
const MAX_LINE_MIB = 64;
/** How long to wait for the last output, when a process that escaped still holds the pipe. */
const DRAIN_MS = 500;
/** How long output pauses before a last line is read without its newline. */
const PAUSE_MS = 300;

export class AgentProcess {
  readonly diagnostics: Diagnostics;
  /** Resolves after the last message, when every process has gone. */
  readonly gone: Promise<void>;
  onMessage: (message: JsonObject) => void = () => undefined;

  private readonly exited: Promise<unknown>;
  private closing = false;
  private fault: string | undefined;
  private knownMembers = Promise.resolve<ProcessInfo[]>([]);

  /** Rejects with an `AgentError`. */
  static async start(launch: Launch, host: AgentHost): Promise<AgentProcess> {
    const { name, program, args, cwd } = launch;
    const mark = `DRBOT_AGENT_${randomUUID().replaceAll('-', '')}`;
    const env = { ...agentEnvironment({ ...host.env, ...launch.env }, program), [mark]: '1' };
    const since = uptime();
    try {
      // Its own process group keeps a terminal's Ctrl+C from it. On Windows the flag would open a console.
      const detached = process.platform !== 'win32';
      const child = spawn(program.command, [...program.args, ...args], {
        cwd,
        env,
        detached,
        windowsHide: true,
      });
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
      host.log.info(`Started ${name} (${program.command}) as process ${child.pid} in ${cwd}.`);
      return new AgentProcess(child, { pid: child.pid, mark, since }, launch, { ...host, env });
    } catch (error) {
      const cause = systemCode(error) ?? errorMessage(error);
      const step = `Check that ${program.command} runs in a terminal and that the folder ${cwd} exists.`;
      throw new AgentError('failed', `${name} could not be started (${cause}). ${step}`);
    }
  }

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    private readonly tree: ProcessTree,
    private readonly launch: Launch,
    private readonly host: AgentHost,
  ) {
    this.diagnostics = new Diagnostics(launch.name, host.env, host.log);
    this.exited = new Promise((resolve) => child.once('exit', resolve));
    const drained = new Promise((resolve) => child.once('close', resolve));
    const dismissWatchdog = startWatchdog(tree, host);
    const output = new LineSplitter(
      MAX_LINE_MIB * MIB,
      (line) => this.receive(line),
      () => this.abandon(`sent a line longer than the limit of ${MAX_LINE_MIB} MiB`),
    );
    const errors = new LineSplitter(
      MIB,
      (line) => this.diagnostics.record(line),
      () => this.diagnostics.note('a very long line on stderr is left out.'),
    );
    const pause = setTimeout(() => output.flushWholeMessage(), PAUSE_MS);
    child.stdout.on('data', (chunk: Buffer) => {
      output.push(chunk);
      pause.refresh();
    });
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
    child.stdout.on('end', () => void this.handleLostPipe('closed its output'));
    child.stdin.on('error', () => void this.handleLostPipe('stopped reading its input (broken pipe)'));
    for (const source of [child, child.stdout, child.stderr]) {
      source.on('error', (error: Error) => this.diagnostics.record(error.message));
    }

    this.gone = this.exited.then(async () => {
      this.closing = true;
      // Windows may already have given the id to another process.
      if (!launch.sparesChildren && process.platform !== 'win32') await this.endMembers();
      await Promise.all([settlesWithin(drained, DRAIN_MS), dismissWatchdog()]);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      clearTimeout(pause);
      output.flush();
      errors.flush();
      // A last message may still end the turn, by way of promises.
      await setImmediate();
      host.log.info(`${launch.name} (process ${tree.pid}) ${this.exitDescription}.`);
    });
  }

  get name(): string {
    return this.launch.name;
  }

  /** False from the moment that it exits or is told to. */
  get alive(): boolean {
    return !this.closing;
  }

  send(message: object): void {
    if (this.child.stdin.writable) this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Closes its input, waits, and then ends it. */
  async close(): Promise<void> {
    if (!this.closing) {
      this.closing = true;
      await this.recordMembers();
      this.child.stdin.end();
      if (!(await settlesWithin(this.exited, this.host.timeouts.exitMs))) await this.kill();
    }
    await this.gone;
  }

  /** Ends the process by signals, without closing its input first. */
  async kill(): Promise<void> {
    this.closing = true;
    if (this.child.exitCode === null && this.child.signalCode === null) {
      await this.endMembers();
      this.child.kill('SIGKILL');
    }
    await this.gone;
  }

  /** Records which processes descend from the agent now. Once a parent has died, its children cannot be traced. */
  async recordMembers(): Promise<void> {
    this.knownMembers = this.knownMembers.then((known) => listMembers(this.tree, known));
    await this.knownMembers;
  }

  /**
   * Ends a turn's commands. Both times are system uptimes. The agent's own group also holds its servers, which may
   * start early in a turn, so there only what came with the first shell call or later is taken for a command.
   */
  async endCommands(turnSince: number, shellSince: number): Promise<void> {
    if (process.platform === 'win32') return;
    const { pid: agent } = this.tree;
    const ownGroupSince = Math.max(turnSince, shellSince - ANNOUNCEMENT_LAG_S);
    await this.endMembers(
      ({ pid, group, started }) => pid !== agent && started >= (group === agent ? ownGroupSince : turnSince),
    );
  }

  /** An error that also shows what the process last said outside its protocol. */
  failure(message: string, details: AgentError['details'] = {}): AgentError {
    const { tail } = this.diagnostics;
    return new AgentError(
      'failed',
      this.diagnostics.clean(message) + (tail && `\n\nIt said:\n${tail}`),
      details,
    );
  }

  /** The error for a process that is `gone` too soon. */
  exitError(nextStep: string): AgentError {
    const exitCode = this.child.exitCode ?? undefined;
    return this.failure(`${this.name} ${this.fault ?? this.exitDescription}. ${nextStep}`, { exitCode });
  }

  private get exitDescription(): string {
    const { exitCode, signalCode } = this.child;
    return signalCode ? `was ended by ${signalCode}` : `exited with code ${String(exitCode)}`;
  }

  private async endMembers(filter?: (member: ProcessInfo) => boolean): Promise<void> {
    const known = await this.knownMembers;
    await endProcessTree(this.tree, { graceMs: this.host.timeouts.exitMs, known, filter });
  }

  private receive(line: string): void {
    const { messages, noise } = readLine(line);
    this.diagnostics.record(noise);
    for (const message of messages) {
      try {
        this.onMessage(message);
      } catch (error) {
        this.diagnostics.record(`A message could not be handled: ${errorMessage(error)}`);
      }
    }
  }

  /** A dying process loses its pipes first, and then its exit is the better explanation. */
  private async handleLostPipe(fault: string): Promise<void> {
    if (!(await settlesWithin(this.exited, this.host.timeouts.exitMs)) && this.alive) this.abandon(fault);
  }

  private abandon(fault: string): void {
    this.fault ??= fault;
    void this.kill();
  }
}
