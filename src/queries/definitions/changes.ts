/** What a git diff means for the model. */
import * as z from 'zod/mini';
import type { ModelContext } from '../../analysis/modelContext';
import { buildReview } from '../../analysis/review/buildReview';
import { resolveComparison } from '../../analysis/review/comparison';
import { findDependents } from '../../analysis/review/dependents';
import { MATCHES, toTouchedItem, type Match, type Touch } from '../../analysis/review/touchedItems';
import { groupBy } from '../../base/collections';
import { refOf } from '../../model/types';
import { TRUST_REMEDY } from '../../protocol/trust';
import { reviewedRepository } from '../../workspace/codeRepository';
import { Git } from '../../workspace/git/git';
import { QueryError } from '../errors';
import { reviewMarkdown } from '../formats/reviewMarkdown';
import { commonInputs, defineQuery, depthInput, flag, optionalText } from '../kit/query';
import { coverageOf } from '../kit/reach';
import { pageOf } from '../render/page';
import { reviewText, type NearbyFile, type ReviewData } from '../render/reviewText';

const MAX_NEARBY_ELEMENTS = 20;

export const changes = defineQuery({
  name: 'changes',
  summary: 'What a git diff touches',
  description:
    'Reviews the working tree (staged, unstaged and untracked) against a git ref, or a range A..B: the elements whose symbols, files or definitions changed, the goals, requirements, security policies, APIs, tests and other elements that depend on them, the changed files that no element covers, and what to update in the model.',
  schema: z.strictObject({
    ref: optionalText('The branch, tag, commit or date to compare with, or A..B; HEAD if not given'),
    branch: flag('Compare with the commit where this branch left ref, or left the default branch'),
    depth: depthInput,
    ...commonInputs(40),
  }),
  traits: {
    needsGit: true,
    repair: ({ todo }: ReviewData) => (todo.length > 0 ? 'todo' : undefined),
    review: 'diff',
    endsAtCommit: ({ toCommit }: ReviewData) => toCommit !== undefined,
    needsCodeIndex: () => 'optional',
    formats: { markdown: reviewMarkdown },
  },
  positional: ['ref'],
  examples: ['', '--branch', 'HEAD~3 --depth 1', 'HEAD~3..HEAD~1'],

  async run(context, input): Promise<ReviewData> {
    const git = requireGit(context);
    const comparison = await resolveComparison(git, input);
    const { model, touches, changedFileCount, uncovered, modelFiles, todo, notes } = await buildReview(
      context,
      comparison,
    );
    const touchedIds = touches.filter(({ match }) => match !== 'nearby').map(({ id }) => id);
    return {
      ref: comparison.ref,
      commit: comparison.commit,
      isMergeBase: comparison.isMergeBase,
      ...(comparison.to && { toRef: comparison.to.ref, toCommit: comparison.to.commit }),
      repository: git.root,
      changedFiles: changedFileCount,
      ...pageOf(touches, input, toTouchedItem),
      byMatch: countByMatch(touches),
      nearby: nearbyFiles(touches),
      ...findDependents(model, touchedIds, input.depth === 'all' ? Infinity : input.depth),
      uncovered,
      modelFiles,
      todo,
      notes,
      unlinked: touchedIds.filter((id) => model.resolve(id) && model.linksOf(id).length === 0).length,
      coverage: coverageOf(model),
    };
  },

  render: reviewText,
});

function requireGit({ mayStartProcesses, location, sources }: ModelContext): Git {
  if (!mayStartProcesses)
    throw new QueryError(
      'failure',
      `Reviewing changes runs git, and no process starts in an untrusted workspace. ${TRUST_REMEDY}`,
    );
  const repository = reviewedRepository(location);
  if (repository !== undefined) return new Git(repository, [location.folder]);
  throw new QueryError(
    'failure',
    `${sources.codeRoot} is not in a git repository, so there is no diff to review. Use source to see what a file implements.`,
  );
}

function countByMatch(touches: readonly Touch[]): Record<Match, number> {
  const counts = { model: 0, symbol: 0, file: 0, nearby: 0 };
  for (const match of MATCHES) counts[match] = touches.filter((touch) => touch.match === match).length;
  return counts;
}

function nearbyFiles(touches: readonly Touch[]): NearbyFile[] {
  const pairs = touches
    .filter(({ match }) => match === 'nearby')
    .flatMap((touch) => [...touch.sources].map(({ path }) => ({ path, touch })));
  return [...groupBy(pairs, ({ path }) => path)].map(([path, group]) => ({
    path,
    total: group.length,
    elements: group.slice(0, MAX_NEARBY_ELEMENTS).map(({ touch }) => refOf(touch)),
  }));
}
