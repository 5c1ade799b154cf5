/**
 * Finds and ends an agent with all that it started. Agents put each command in a process group of its own, which
 * a signal to the agent's group would miss.
 *
 * The watchdog runs these functions from their source text, so each may use only its parameters and globals.
 */

export interface Family {
  /** The agent, which leads its own process group. */
  pid: number;
  /** The name of a variable in its environment. On Linux it gives away a command whose parent has gone. */
  mark: string;
  /** The system's uptime, in seconds, just before the agent started. */
  since: number;
}

export interface Member {
  pid: number;
  parent: number;
  group: number;
  /** As `Family.since`. */
  started: number;
}

/**
 * The living members. Those `seen` earlier stay members after their parents die.
 * Empty on Windows, where only `taskkill` can follow the tree.
 */
export function listFamily({ pid, mark, since }: Family, seen: Member[]): Member[] {
  const fs = process.getBuiltinModule('node:fs');
  const read = (file: string) => {
    try {
      return fs.readFileSync(file, 'latin1');
    } catch {
      return '';
    }
  };
  const all: Member[] = [];
  if (process.platform === 'linux') {
    for (const name of fs.readdirSync('/proc').filter((entry) => /^\d+$/.test(entry))) {
      const stat = read(`/proc/${name}/stat`);
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      if (stat === '' || fields[0] === 'Z') continue;
      const [parent, group, started] = [Number(fields[1]), Number(fields[2]), Number(fields[19]) / 100];
      all.push({ pid: Number(name), parent, group, started });
    }
  } else if (process.platform !== 'win32') {
    const now = process.getBuiltinModule('node:os').uptime();
    const { output } = process
      .getBuiltinModule('node:child_process')
      .spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid=,state=,etime='], { encoding: 'utf8' });
    const rows = /(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)/g;
    for (const row of String(output).matchAll(rows)) {
      const at = (index: number) => Number(row[index] ?? 0);
      const age = ((at(4) * 24 + at(5)) * 60 + at(6)) * 60 + at(7);
      all.push({ pid: at(1), parent: at(2), group: at(3), started: now - age });
    }
  }

  const younger = all.filter((one) => one.started >= since - 2);
  const members = new Map<number, Member>();
  for (const one of younger) {
    const isKnown = one.group === pid || seen.some((old) => old.pid === one.pid && old.group === one.group);
    if (isKnown || read(`/proc/${one.pid}/environ`).includes(`${mark}=`)) members.set(one.pid, one);
  }
  for (const known of members.values()) {
    for (const one of younger) {
      if (one.parent === known.pid || one.group === known.pid) members.set(one.pid, one);
    }
  }
  return [...members.values()];
}

/** SIGTERM, and SIGKILL for what is left after `graceMs`. `list` is `listFamily`. */
export async function endFamily(family: Family, graceMs: number, list: typeof listFamily): Promise<void> {
  if (process.platform === 'win32') {
    const taskkill = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\taskkill.exe`;
    const { execFile } = process.getBuiltinModule('node:child_process');
    const args = ['/PID', String(family.pid), '/T', '/F'];
    await new Promise((resolve) => execFile(taskkill, args, { windowsHide: true }, resolve));
    return;
  }
  let living = list(family, []);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const signalled = new Set<number>();
    for (const deadline = Date.now() + graceMs; living.length > 0 && Date.now() < deadline;) {
      // The agent goes first, or it would report the death of its command to the API.
      for (const { pid } of living.sort((a, b) => a.started - b.started)) {
        try {
          if (!signalled.has(pid)) process.kill(pid, signal);
        } catch {
          // It has gone by itself, or belongs to another user.
        }
        signalled.add(pid);
      }
      await new Promise((resolve) => setTimeout(resolve, 25));
      living = list(family, living);
    }
  }
}
