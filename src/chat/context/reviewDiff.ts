/** The git diff that goes with a review: modelled code first, and a list of what did not fit. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { count, some } from '../../base/text';
import type { Attachment, ContextItem } from '../../protocol/transcript';
import { reviewedRepository } from '../../workspace/codeRepository';
import { Git } from '../../workspace/git/git';
import { isInside } from '../../workspace/location';
import type { ChatModel } from './chatModel';
import { DiffBudget, type FileDiffText } from './diffBudget';

type DiffAttachment = Extract<Attachment, { kind: 'diff' }>;

const MAX_READ_BYTES = 1_000_000;
const MAX_PATHS_PER_READ = 100;
const MAX_LISTED_FILES = 40;

const GENERATED =
  /(^|\/)((package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go\.sum)$|\.(lock|lockb|lockfile|snap|map|min\.js|min\.css)$/;
/** What `Git.diff` gives for a new file that is over its limit. */
const TOO_LARGE_NOTE = /^Not shown: \d+ bytes$/m;
/** The result that goes with the diff already describes the edits to the model's own files. */
const ORDER = ['modelled', 'other', 'model', 'generated'] as const;

export async function describeDiff(chatModel: ChatModel, attachment: DiffAttachment): Promise<ContextItem> {
  const { host, model } = chatModel;
  const { ref = 'HEAD', to } = attachment;
  const repository = reviewedRepository(model.location);
  if (!host.trusted())
    throw new Error('git does not run in a workspace that is not trusted. Trust it first.');
  if (repository === undefined)
    throw new Error('The model is not in a git repository. Attach the files instead.');

  const git = new Git(repository, host.folders());
  const files = (await git.changedFiles(ref, to)).map((file) => file.path);
  const groups = await groupByImportance(chatModel, repository, files);
  const budget = new DiffBudget();
  for (const group of ORDER) {
    if (group === 'generated') budget.extendCutFiles();
    let unread = groups.get(group) ?? [];
    while (unread.length > 0 && !budget.isSpent) {
      const { diffs, rest } = await readDiffs(git, attachment, unread);
      unread = rest;
      for (const diff of diffs.toSorted((a, b) => a.bytes.length - b.bytes.length)) {
        if (group !== 'generated' || diff.bytes.length <= budget.room) budget.add(diff);
      }
    }
  }

  const shortfalls = ORDER.flatMap((group) => groups.get(group) ?? []).flatMap(
    (file) => budget.shortfallOf(file) ?? [],
  );
  const range = to === undefined ? `against ${ref}` : `from ${ref} to ${to}`;
  const body = files.length === 0 ? 'No differences.' : budget.text;
  if (shortfalls.length === 0)
    return { kind: 'diff', label: 'Diff', text: `The git diff ${range}:\n${body}` };
  const listed = some(shortfalls, MAX_LISTED_FILES);
  return {
    kind: 'diff',
    label: `Diff, ${count(shortfalls.length, 'file')} cut or left out`,
    text: `The git diff ${range} is not all here. Read these files if they matter, and say so if you do not: ${listed}.\n${body}`,
  };
}

async function groupByImportance({ model }: ChatModel, repository: string, files: string[]) {
  const covered = await model.lookup('coveredPaths', undefined);
  const paths = new Set(covered.paths);
  const folders = new Set(covered.folders);
  return groupBy(files, (file): (typeof ORDER)[number] => {
    const absolute = path.join(repository, file);
    if (GENERATED.test(file)) return 'generated';
    if (isInside(path.dirname(model.location.manifest), absolute)) return 'model';
    return paths.has(absolute) || folders.has(path.dirname(absolute)) ? 'modelled' : 'other';
  });
}

/** Reads the diffs of the first few files. `rest` are the files that it did not get to. */
async function readDiffs(git: Git, { ref, to }: DiffAttachment, files: string[]) {
  const paths = files.slice(0, MAX_PATHS_PER_READ);
  const { text, truncated } = await git.diff(ref, MAX_READ_BYTES, { to, paths });
  const byFile = groupBy(text.split(/(?<=\n)(?=diff --git )/), (piece) => fileOf(piece, paths));
  const diffs: FileDiffText[] = [];
  for (const [file, pieces] of byFile) {
    const diff = pieces.join('');
    if (file !== undefined) diffs.push({ file, bytes: Buffer.from(diff), isCut: TOO_LARGE_NOTE.test(diff) });
  }
  const last = diffs.at(-1);
  if (!truncated || !last) return { diffs, rest: files.slice(paths.length) };

  // The last diff is incomplete. It is read again, unless it filled this read alone.
  if (diffs.length > 1) diffs.pop();
  else last.isCut = true;
  return { diffs, rest: files.filter((file) => !diffs.some((diff) => diff.file === file)) };
}

/** git quotes a path that holds a quote, a backslash or a control character. */
function fileOf(piece: string, paths: string[]): string | undefined {
  const header = piece.slice(0, piece.indexOf('\n'));
  return paths.find((file) => header.endsWith(` b/${file}`) || header.endsWith(JSON.stringify(`b/${file}`)));
}
