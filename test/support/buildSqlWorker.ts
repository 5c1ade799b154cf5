/** Vitest's global set-up. A thread cannot run TypeScript, so the SQL engine is built first. */
import { execFileSync } from 'node:child_process';

export function setup(): void {
  execFileSync(process.execPath, ['esbuild.mjs', 'sql'], { stdio: 'inherit' });
}
