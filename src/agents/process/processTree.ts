/**
 * Finds and ends an agent with all that it started. Agents put each command in a process group of its own, which
 * a signal to the agent's group would miss.
 */
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasVariable, listProcesses, type ProcessInfo } from './processTable';

export interface ProcessTree {
  /** The agent, which leads its own process group. */
  pid: number;
  /** The name of a variable in its environment. On Linux it identifies a command whose parent has gone. */
  mark: string;
  /** The system's uptime, in seconds, just before the agent started. */
  since: number;
}

interface EndOptions {
  /** How long each signal has to work. */
  graceMs: number;
  /** Members from an earlier listing. */
  known?: ProcessInfo[];
  /** Chooses which members to end. It has no effect on Windows. */
  filter?: (member: ProcessInfo) => boolean;
}

const POLL_MS = 25;
/** `ps` rounds start times to seconds. */
const START_TIME_MARGIN_S = 2;

/** Returns the living members. Those that were `known` stay members after their parents die. */
export async function listMembers(
  { pid, mark, since }: ProcessTree,
  known: ProcessInfo[],
): Promise<ProcessInfo[]> {
  const processes = await listProcesses();
  const candidates = processes.filter(({ started }) => started >= since - START_TIME_MARGIN_S);
  const members = new Set<ProcessInfo>();
  await Promise.all(
    candidates.map(async (candidate) => {
      const wasKnown = known.some((old) => old.pid === candidate.pid && old.group === candidate.group);
      if (candidate.group === pid || wasKnown || (await hasVariable(candidate.pid, mark)))
        members.add(candidate);
    }),
  );
  // The loop also visits the members that it adds.
  for (const member of members) {
    for (const candidate of candidates) {
      if (candidate.parent === member.pid || candidate.group === member.pid) members.add(candidate);
    }
  }
  return [...members];
}

/** Sends SIGTERM, and SIGKILL to what is left after the grace period. */
export async function endProcessTree(tree: ProcessTree, options: EndOptions): Promise<void> {
  if (process.platform === 'win32') return taskkill(tree.pid);
  const { graceMs, known = [], filter = () => true } = options;
  let living = (await listMembers(tree, known)).filter(filter);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const signalled = new Set<number>();
    const deadline = Date.now() + graceMs;
    while (living.length > 0 && Date.now() < deadline) {
      // The agent goes first, or it would report the death of its command to the API.
      for (const { pid } of living.toSorted((a, b) => a.started - b.started)) {
        if (!signalled.has(pid)) sendSignal(pid, signal);
        signalled.add(pid);
      }
      await sleep(POLL_MS);
      living = (await listMembers(tree, [...known, ...living])).filter(filter);
    }
  }
}

function sendSignal(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone by itself, or belongs to another user.
  }
}

function taskkill(pid: number): Promise<void> {
  const program = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\taskkill.exe`;
  return new Promise((resolve) => {
    execFile(program, ['/PID', String(pid), '/T', '/F'], { windowsHide: true }, () => resolve());
  });
}
