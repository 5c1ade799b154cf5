/** Lists the machine's living processes, on Linux and macOS. */
import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { uptime } from 'node:os';

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** The system's uptime, in seconds, when the process started. */
  started: number;
}

const CLOCK_TICKS_PER_SECOND = 100;
const MAX_PS_OUTPUT_BYTES = 16 * 1024 * 1024;

/** Zombies are left out. Returns an empty list on Windows, where only `taskkill` can follow a tree. */
export async function listProcesses(): Promise<ProcessInfo[]> {
  if (process.platform === 'win32') return [];
  return process.platform === 'linux' ? listFromProc() : listFromPs();
}

/** Always false off Linux, and for another user's process. */
export async function hasVariable(pid: number, name: string): Promise<boolean> {
  return process.platform === 'linux' && (await readProcFile(pid, 'environ')).includes(`${name}=`);
}

/** The listing for systems with no `/proc`. Its start times are whole seconds. */
export async function listFromPs(): Promise<ProcessInfo[]> {
  const output = await new Promise<string>((resolve) => {
    const args = ['-A', '-o', 'pid=,ppid=,pgid=,state=,etime='];
    execFile('/bin/ps', args, { maxBuffer: MAX_PS_OUTPUT_BYTES }, (_error, stdout) => resolve(stdout));
  });
  const now = uptime();
  return output.split('\n').flatMap((row) => {
    const [pid, parent, group, state, elapsed] = row.trim().split(/\s+/);
    if (elapsed === undefined || state?.startsWith('Z')) return [];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: now - secondsIn(elapsed),
    };
  });
}

/** Reads `[[days-]hours:]minutes:seconds`. */
function secondsIn(elapsed: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.split(/[-:]/).map(Number).reverse();
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

async function listFromProc(): Promise<ProcessInfo[]> {
  const names = await readdir('/proc').catch(() => []);
  const pids = names.filter((name) => /^\d+$/.test(name)).map(Number);
  const processes = await Promise.all(pids.map(readProcStat));
  return processes.filter((info) => info !== undefined);
}

async function readProcStat(pid: number): Promise<ProcessInfo | undefined> {
  const stat = await readProcFile(pid, 'stat');
  // The program's name, in brackets, may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, parent, group] = fields;
  if (stat === '' || state === 'Z') return undefined;
  const started = Number(fields[19]) / CLOCK_TICKS_PER_SECOND;
  return { pid, parent: Number(parent), group: Number(group), started };
}

/** Returns an empty string if the process has gone. */
function readProcFile(pid: number, name: string): Promise<string> {
  return readFile(`/proc/${pid}/${name}`, 'latin1').catch(() => '');
}
