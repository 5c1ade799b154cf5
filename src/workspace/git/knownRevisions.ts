/** The revisions to offer when someone picks one. */
import type { Repository } from './repository';
import { findCommit } from './revisions';

export interface KnownRevision {
  kind: 'tag' | 'branch' | 'commit';
  name: string;
  /** Such as 2026-06-01. */
  date: string;
  subject: string;
}

const MAX_OF_A_KIND = 100;
const REF_FORMAT = '%(refname:short)%09%(creatordate:short)%09%(symref)%09%(subject)';

/** The newest of each kind first. The commits are those that changed something under `folder`. */
export async function listKnownRevisions(repository: Repository, folder: string): Promise<KnownRevision[]> {
  const refs = (...prefixes: string[]) =>
    repository.text([
      'for-each-ref',
      '--sort=-creatordate',
      `--count=${MAX_OF_A_KIND}`,
      `--format=${REF_FORMAT}`,
      ...prefixes,
    ]);
  const commits = async () => {
    const head = await findCommit(repository, 'HEAD');
    if (head === undefined) return '';
    const log = ['rev-list', `--max-count=${MAX_OF_A_KIND}`, '--format=%h%x09%cs%x09%x09%s', head];
    return repository.text([...log, '--', `:(literal)${folder || '.'}`]);
  };
  const [tags, branches, log] = await Promise.all([
    refs('refs/tags'),
    refs('refs/heads', 'refs/remotes'),
    commits(),
  ]);
  return [...parse('tag', tags), ...parse('branch', branches), ...parse('commit', log)];
}

/** Leaves out symbolic refs, such as origin/HEAD, and the line that rev-list puts before each commit. */
function parse(kind: KnownRevision['kind'], output: string): KnownRevision[] {
  return output.split('\n').flatMap((line) => {
    const [name = '', date, symbolic, ...subject] = line.split('\t');
    return date === undefined || symbolic ? [] : [{ kind, name, date, subject: subject.join(' ') }];
  });
}
