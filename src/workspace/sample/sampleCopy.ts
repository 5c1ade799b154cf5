/** A copy of the sample to work in: a git repository of its own, with a history, drift and an uncommitted edit. */
import type { BigIntStats } from 'node:fs';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { errorMessage } from '../../base/errors';
import { findProgram } from '../../base/programs/findProgram';
import { describeMachine } from '../../base/programs/machine';
import { relativePath } from '../location';
import { AGREEMENT_EDITS } from './agreement';
import { edited, type Snapshot } from './edits';
import { gitFolderOf, type SampleCommit } from './gitFolder';
import { EARLIER_STEPS, LATER_STEPS, UNCOMMITTED_EDITS } from './history';

/** Inside `.git`, so that a folder which has lost its repository no longer counts as a copy. */
const MARKER = '.git/drbot-sample';

export function isSampleCopy(folder: string): boolean {
  return existsSync(path.join(folder, MARKER));
}

/** Whether nothing is at this path, or only an empty folder. */
export function isVacant(folder: string): boolean {
  try {
    return readdirSync(folder).length === 0;
  } catch {
    return !existsSync(folder);
  }
}

/** Copies the sample in `source` to a vacant folder. It overwrites nothing, and starts no process. */
export async function copySample(source: string, folder: string): Promise<void> {
  if (!isVacant(folder)) throw new Error(`${folder} is in use. Name a folder that is new or empty.`);
  const commits = await readHistory(source).catch((cause: unknown) => {
    const message = `The installed sample is damaged (${errorMessage(cause)}). Install DrBot again.`;
    throw new Error(message, { cause });
  });
  try {
    // An empty folder may be a shell's current one, so it is filled and not replaced.
    await (existsSync(folder) ? writeCopy(folder, commits) : createWhole(folder, commits));
  } catch (cause) {
    const message = `The sample could not be copied (${errorMessage(cause)}). Check the disk's space and permissions.`;
    throw new Error(message, { cause });
  }
}

/** What the copy cannot show on this machine, if git is missing. */
export async function missingGitWarning(folder: string): Promise<string | undefined> {
  const search = await findProgram('git', [folder], describeMachine(process.env));
  if ('program' in search) return undefined;
  return (
    "git was not found, so DrBot cannot review the sample's changes, compare its versions or follow its renamed " +
    'file. The rest works. Install git, and this copy will show those too.'
  );
}

async function readHistory(source: string): Promise<SampleCommit[]> {
  const sample = edited(await readSnapshot(source), AGREEMENT_EDITS);
  const commits: SampleCommit[] = [];
  let files = sample;
  for (const step of EARLIER_STEPS.toReversed()) {
    commits.unshift({ ...step, files });
    files = edited(files, step.undo);
  }
  files = sample;
  for (const step of LATER_STEPS) {
    files = edited(files, step.edits);
    commits.push({ ...step, files });
  }
  return commits;
}

/** A checkout on Windows may have changed the line endings. */
async function readSnapshot(folder: string): Promise<Snapshot> {
  const files = new Map<string, string>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = path.join(entry.parentPath, entry.name);
    const text = await readFile(file, 'utf8');
    files.set(relativePath(folder, file), text.replaceAll('\r\n', '\n'));
  }
  return files;
}

/** The folder appears complete or not at all. */
async function createWhole(folder: string, commits: SampleCommit[]): Promise<void> {
  await mkdir(path.dirname(folder), { recursive: true });
  const staging = await mkdtemp(`${folder}.partial-`);
  try {
    const copy = path.join(staging, 'copy');
    await writeCopy(copy, commits);
    await rename(copy, folder);
  } catch (error) {
    // Another window may have made it meanwhile.
    if (!isSampleCopy(folder)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function writeCopy(folder: string, commits: SampleCommit[]): Promise<void> {
  const committed = commits.at(-1)?.files ?? new Map<string, string>();
  const unchanged = new Map<string, BigIntStats>();
  for (const [name, text] of edited(committed, UNCOMMITTED_EDITS)) {
    const file = path.join(folder, name);
    await writeNewFile(file, text);
    if (text === committed.get(name)) unchanged.set(name, await stat(file, { bigint: true }));
  }
  for (const [name, content] of gitFolderOf(commits, unchanged)) {
    await writeNewFile(path.join(folder, '.git', name), content);
  }
  await writeNewFile(path.join(folder, MARKER), '');
}

async function writeNewFile(file: string, content: string | Buffer): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content, { flag: 'wx' });
}
