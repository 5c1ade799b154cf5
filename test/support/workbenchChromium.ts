import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, type Browser } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Starts the Chromium that `CHROMIUM` names, or the first one on PATH. */
export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    folders.flatMap((folder) => NAMES.map((name) => path.join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error('No Chromium on PATH. Install it, or set CHROMIUM to its executable.');
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}
