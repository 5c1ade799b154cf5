/** Runs the programs that the benchmarks measure, each as a whole process. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';

/** Preloaded into a measured process. At exit it writes the peak resident size, in kibibytes, to stderr. */
const REPORT_PEAK = `if (require('worker_threads').isMainThread)
  process.on('exit', () => require('fs').writeSync(2, String(process.resourceUsage().maxRSS)));`;

/** Throws if the program fails. */
export function runProgram(command: string, args: string[], options: { cwd?: string; input?: string } = {}) {
  const result = spawnSync(command, args, { ...options, encoding: 'utf8', maxBuffer: Infinity });
  if (result.status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${result.stderr}`);
  return result;
}

/** Runs Node once, and returns its output, its time and its peak memory in MB. Writes one file into `scratch`. */
export function measureNode(scratch: string, args: string[], cwd?: string) {
  const preload = path.join(scratch, 'peak.cjs');
  writeFileSync(preload, REPORT_PEAK);
  const start = performance.now();
  const { stdout, stderr } = runProgram(process.execPath, ['-r', preload, ...args], { cwd });
  const ms = performance.now() - start;
  return { stdout, ms, peak: (Number(stderr) * 1024) / 1e6 };
}
