/** Resolves a ref or a date to a commit. */
import { GitError, SHALLOW_CLONE_ADVICE } from './gitError';
import type { Repository } from './repository';

export interface MergeBase {
  branch: string;
  commit: string;
}

const USUAL_BRANCHES = ['main', 'master', 'trunk', 'develop'].flatMap((name) => [`origin/${name}`, name]);
const PLAIN_NAME = /^\w[\w./-]*$/;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?$/;

export async function resolveRevision(repository: Repository, revision: string): Promise<string> {
  const commit = await findCommit(repository, revision);
  if (commit !== undefined) return commit;
  if (revision === 'HEAD') return emptyTree(repository);
  if (ISO_DATE.test(revision)) return commitAtDate(repository, revision);
  const advice = await adviceOnUnknown(repository, revision);
  throw new GitError(`"${revision}" is not a commit in ${repository.root}. ${advice}`, 'bad-input');
}

async function adviceOnUnknown(repository: Repository, revision: string): Promise<string> {
  const isName = PLAIN_NAME.test(revision);
  if (isName && (await findCommit(repository, `origin/${revision}`)))
    return `This clone has it as origin/${revision}. Give that.`;
  if (await repository.isShallow())
    return `This is a shallow clone, which may lack it. ${SHALLOW_CLONE_ADVICE} A branch that was not cloned must be fetched too.`;
  const usage = 'Give one branch, tag, commit or date, such as main, HEAD~1 or 2026-06-01.';
  const remotes = (await repository.text(['remote'])).split('\n');
  if (!isName || !remotes.includes('origin')) return usage;
  const branch = revision.replace(/^origin\//, '');
  const target = branch === revision ? branch : `refs/remotes/${revision}`;
  return `${usage} If it is a branch that was not cloned, run "git fetch origin ${branch}:${target}".`;
}

/** Returns undefined if `ref` names no commit. */
export async function findCommit(repository: Repository, ref: string): Promise<string | undefined> {
  if (!/^[^-\0][^\0]*$/.test(ref)) return undefined;
  const verify = ['--verify', '--end-of-options', `${ref}^{commit}`];
  if (!ref.includes('@{')) return objectIdIn(await repository.text(['rev-parse', '--quiet', ...verify]));

  // With --quiet, git would not say that the reflog is too short.
  const { stdout, stderr } = await repository.attempt(['rev-parse', ...verify]);
  const commit = objectIdIn(stdout.toString().trim());
  const shortReflog = /log for .* only (goes back to|has) .*/i.exec(stderr)?.[0];
  if (shortReflog === undefined) return commit;
  const cause = `The reflog is too short for ${ref} (git: ${shortReflog})`;
  const advice = "To go by the commits' dates, give a date alone, such as 2026-06-01.";
  if (commit === undefined) throw new GitError(`${cause}. ${advice}`, 'bad-input');
  repository.warnings.add(`${cause}, so its oldest entry was used. ${advice}`);
  return commit;
}

export function emptyTree(repository: Repository): Promise<string> {
  return repository.text(['hash-object', '-t', 'tree', '--no-filters', '--stdin']);
}

export async function findMergeBase(
  repository: Repository,
  branch: string | undefined,
  tip: string,
): Promise<MergeBase | undefined> {
  const candidates = branch === undefined ? await defaultBranches(repository) : [branch];
  const tipCommit =
    tip === 'HEAD' ? await findCommit(repository, tip) : await resolveRevision(repository, tip);
  for (const name of candidates) {
    const other =
      name === branch ? await resolveRevision(repository, name) : await findCommit(repository, name);
    if (other === undefined || tipCommit === undefined) continue;
    const commit = objectIdIn(await repository.text(['merge-base', tipCommit, other]));
    if (commit !== undefined) return { branch: name, commit };
  }
  if (!(await repository.isShallow())) return undefined;
  throw new GitError(
    `${repository.root} is a shallow clone, so the commit where this branch left ${branch ?? 'the default branch'} is not in it. ${SHALLOW_CLONE_ADVICE} If the base branch was not cloned, fetch it too, as with "git fetch origin main:main".`,
  );
}

async function defaultBranches(repository: Repository): Promise<string[]> {
  const remoteDefault = await repository.text(['symbolic-ref', '-q', '--short', 'refs/remotes/origin/HEAD']);
  return [remoteDefault, ...USUAL_BRANCHES];
}

/** The last commit of HEAD's own line at that time. A date alone means the end of that day, in local time. */
async function commitAtDate(repository: Repository, date: string): Promise<string> {
  const [, day = '', time = 'T23:59:59'] = ISO_DATE.exec(date) ?? [];
  const milliseconds = Date.parse(`${day}T${time.slice(1)}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(milliseconds) || !new Date(day).toISOString().startsWith(day)) {
    throw new GitError(`"${date}" is not a date. Give one such as 2026-06-01.`, 'bad-input');
  }
  const head = await findCommit(repository, 'HEAD');
  const limit = `--min-age=${Math.max(0, Math.floor(milliseconds / 1000))}`;
  const commit = head && (await repository.text(['rev-list', '-1', '--first-parent', limit, head, '--']));
  if (commit) return commit;
  const advice = (await repository.isShallow())
    ? `This is a shallow clone. ${SHALLOW_CLONE_ADVICE}`
    : 'Give a later date.';
  throw new GitError(`${repository.root} has no commit as old as ${date}. ${advice}`, 'bad-input');
}

function objectIdIn(text: string): string | undefined {
  return /^[0-9a-f]+$/.test(text) ? text : undefined;
}
