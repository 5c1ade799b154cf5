/** What a git diff means for the model. */
import { CONCERNS } from '../../analysis/review/dependents';
import { isOwnCode } from '../../analysis/review/indexAtCommit';
import { clip, count } from '../../base/text';
import type { GroupsView, RerunAction, ViewGroup, ViewNote } from '../../protocol/resultView';
import { GitError, type Git } from '../../workspace/git/git';
import { CONCERN_HEADINGS, reviewSummary, type ReviewData } from '../render/reviewText';
import { depthNotes, groupsView, listOf, thinModelNotes, warnings } from './parts';
import { linkedItem } from './reachViews';
import { changedFile, changedFileItem, todoItem, touchedItem } from './reviewItems';
import type { ViewContext } from './viewContext';

const MAX_NEARBY_SHOWN = 6;
/** So few touched elements are shown even below long groups that stay folded. */
const MAX_OPEN_TOUCHED = 3;

export async function reviewView(
  data: ReviewData,
  view: ViewContext<{ ref?: string; branch?: boolean }>,
): Promise<GroupsView> {
  const { ref, branch } = view.input;
  const title = branch
    ? 'Changes on this branch'
    : ref === undefined
      ? 'Uncommitted changes'
      : `Changes: ${ref}`;
  const actions = ref === undefined ? await otherReview(view.context.git, data) : [];
  if (data.changedFiles === 0) {
    const where = data.toRef === undefined ? '' : ` in ${clip(data.toRef, 100)}`;
    const older = `${data.isMergeBase ? 'the merge base with ' : ''}${clip(data.ref, 100)}`;
    return groupsView({
      title,
      summary: [`No files${where} differ from ${older}.`],
      notes: warnings(...data.notes),
      actions,
    });
  }
  return groupsView({
    title,
    summary: [reviewSummary(data)],
    groups: reviewGroups(data, view),
    notes: [...warnings(...data.notes), ...limitNotes(data)],
    actions,
  });
}

/** On a branch that has both commits and uncommitted changes, each review offers the other. */
async function otherReview(git: Git | undefined, { isMergeBase }: ReviewData): Promise<RerunAction[]> {
  try {
    const base = await git?.mergeBase();
    if (!git || !base || base.commit === (await git.resolve('HEAD'))) return [];
    if (!isMergeBase) return [{ label: 'Review the whole branch', changes: { branch: true } }];
    const isDirty = (await git.changedFiles()).length > 0;
    return isDirty ? [{ label: 'Review only uncommitted changes', changes: { branch: null } }] : [];
  } catch (error) {
    // Where git cannot find the branch's base, as in a shallow clone, Review This Branch says why.
    if (error instanceof GitError) return [];
    throw error;
  }
}

function reviewGroups(data: ReviewData, view: ViewContext): ViewGroup[] {
  const { repository } = data;
  const concernIds = new Set(CONCERNS.flatMap((concern) => data.concerns[concern].map(({ id }) => id)));
  const otherDependents = data.dependents.filter(({ id }) => !concernIds.has(id));
  const codeFirst = data.uncovered.toSorted((a, b) => Number(isOwnCode(b.path)) - Number(isOwnCode(a.path)));
  const touched = data.items.filter(({ match }) => match !== 'nearby');
  return [
    ...view.group('To update in the model', data.todo, (todo) => todoItem(view, todo), { isWarning: true }),
    ...view.group('Files that no element covers', codeFirst, (file) => changedFileItem(repository, file), {
      isWarning: true,
    }),
    ...view.group('Touched elements', touched, (item) => touchedItem(view, repository, item), {
      isOpen: touched.length <= MAX_OPEN_TOUCHED,
    }),
    ...CONCERNS.flatMap((concern) =>
      view.group(`${CONCERN_HEADINGS[concern]} within reach`, data.concerns[concern], (item) =>
        linkedItem(view, item),
      ),
    ),
    ...view.group('Other dependents', otherDependents, (item) => linkedItem(view, item)),
    ...view.group('Files shared with untouched elements', data.nearby, ({ path, elements, total }) => ({
      title: [changedFile(repository, { path, status: 'modified' })],
      details: [
        listOf(
          elements.map((element) => view.element(element)),
          MAX_NEARBY_SHOWN,
          total,
        ),
      ],
    })),
    ...view.group('Model files', data.modelFiles, (file) => changedFileItem(repository, file)),
  ];
}

function limitNotes({ unlinked, beyond, coverage }: ReviewData): ViewNote[] {
  const lack = `${count(unlinked, 'touched element has', 'touched elements have')} no links, so what depends on ${unlinked === 1 ? 'it' : 'them'} is unknown.`;
  return [...warnings(unlinked > 0 ? lack : undefined), ...depthNotes(beyond), ...thinModelNotes(coverage)];
}
