import { win32 } from 'node:path';

/**
 * The file that a `.cmd` shim from npm, pnpm or Yarn passes its arguments to. Running that directly avoids
 * `cmd.exe`, which would read the arguments as shell syntax.
 */
export function shimTarget(shim: string, text: string): string | undefined {
  const relative = /"%~?dp0%?\\?([^"%]+)"\s+%\*/i.exec(text)?.[1];
  if (relative === undefined || /\.(cmd|bat|ps1)$/i.test(relative)) return undefined;
  return win32.join(win32.dirname(shim), relative);
}
