/** What a git diff means for the model. */
import * as z from 'zod/mini';
import type { ChangedFile, Git } from '../../workspace/git/git';
import type { ModelContext } from '../../analysis/modelContext';
import { QueryError } from '../errors';
import { fieldLines } from '../render/fields';
import { pageOf, pageText, type Page } from '../render/page';
import { commonInputs, defineQuery, depthInput, flag, optionalText } from '../kit/query';
import { coverageOf, reachLines, thinModelNote } from '../kit/reach';
import {
  CONCERNS,
  hangingOn,
  touchedBy,
  type DependentItem,
  type TouchedItem,
} from '../../analysis/review/buildReview';
import { clip, count, indent, some } from '../../base/text';
import { elementText, linkText } from '../render/modelText';

const HEADINGS = {
  goals: 'Goals',
  requirements: 'Requirements',
  security: 'Security',
  apis: 'APIs',
  tests: 'Tests',
};

export const changes = defineQuery({
  name: 'changes',
  summary: 'What a git diff touches',
  description:
    'Reviews the working tree against a git ref: the elements whose source files or definitions changed, the goals, requirements, security policies, APIs, tests and other elements that hang on them, and the changed files that no element covers. Staged, unstaged and untracked files all count.',
  schema: z.strictObject({
    ref: optionalText('The branch, tag or commit to compare with; HEAD if not given'),
    branch: flag('Compare with the commit where this branch left ref, or left the default branch'),
    depth: depthInput,
    ...commonInputs(40),
  }),
  traits: { needsGit: true, review: 'diff' },
  positional: ['ref'],
  examples: ['', '--branch', 'HEAD~3 --depth 1'],

  async run(context, given) {
    const input = { ...given, ...rangeIn(given.ref) };
    const git = requireGit(context);
    const { ref, commit } = await comparisonPoint(git, input);
    const { changed, items, modelFiles, uncovered } = await touchedBy(context, git, commit);
    const { model } = context;
    return {
      ref,
      commit,
      /** What the paths of changed files are relative to. */
      repository: git.root,
      changedFiles: changed.length,
      ...pageOf(items, input, (item) => item),
      ...hangingOn(model, items, input.depth === 'all' ? Infinity : input.depth),
      uncovered,
      modelFiles,
      /** How many touched elements have no links. */
      unlinked: items.filter(({ id }) => model.resolve(id) && model.linksOf(id).length === 0).length,
      coverage: coverageOf(model),
    };
  },

  render(data, given) {
    const input = { ...given, ...rangeIn(given.ref) };
    const against = `${input.branch ? 'the merge base with ' : ''}${clip(data.ref, 100)}`;
    if (data.changedFiles === 0)
      return `No files differ from ${against}.${input.branch ? '' : ' To review the whole branch against its base, give "branch".'}`;
    const concerns = new Set(CONCERNS.flatMap((concern) => data.concerns[concern].map(({ id }) => id)));
    const dependentLines = (item: DependentItem) =>
      reachLines(item).map((line) => `${clip(item.name, 80)}: ${line}`);
    const hanging = [
      ...CONCERNS.map((concern) => section(HEADINGS[concern], data.concerns[concern], dependentLines)),
      section(
        'Other dependents',
        data.dependents.filter(({ id }) => !concerns.has(id)),
        dependentLines,
      ),
    ];
    const files = [
      section('Changed files that no element covers', data.uncovered, (file) => [fileText(file)]),
      section('Model files changed', data.modelFiles, (file) => [fileText(file)]),
    ];
    const sections = [section('Touched elements', data.items, touchedLines, data), ...hanging, ...files];
    // One offset pages every section together, so that each page is a cross-section of the whole review.
    const total = Math.max(...sections.map((each) => each.total));
    const rows = Array.from({ length: Math.min(input.limit, total - input.offset) }, (_, row) => row);
    const silent = CONCERNS.filter((concern) => data.concerns[concern].length === 0).map(
      (concern) => HEADINGS[concern],
    );
    return pageText({ total, offset: input.offset, items: rows }, (shown) => [
      `${count(data.changedFiles, 'file')} changed against ${against}, touching ${count(data.total, 'element')}.${data.dependents.length > 0 ? ' [n] is the number of links away.' : ''}`,
      ...sections.flatMap((each) => each.lines(input.offset, shown.length)),
      ...(data.total > 0 && silent.length > 0
        ? [`Nothing more is modelled within reach under: ${silent.join(', ')}.`]
        : []),
      ...(data.unlinked > 0
        ? [
            `No links at all are modelled for ${data.unlinked} of the touched elements, so what hangs on them is unknown.`,
          ]
        : []),
      ...(data.beyond > 0 ? [`Dependents beyond depth ${input.depth}: ${data.beyond}.`] : []),
      ...thinModelNote(data.coverage),
    ]);
  },
});

/** `main...HEAD` is how git spells this branch against its base. */
function rangeIn(ref: string | undefined): { ref: string; branch: true } | undefined {
  const base = /^(.+)\.{3}(HEAD)?$/.exec(ref ?? '')?.[1];
  return base === undefined ? undefined : { ref: base, branch: true };
}

function requireGit({ git, mayStartProcesses, location }: ModelContext): Git {
  if (git) return git;
  if (!mayStartProcesses)
    throw new QueryError(
      'failure',
      'Reviewing changes runs git, and no process starts in an untrusted workspace. Trust the workspace and try again.',
    );
  throw new QueryError(
    'failure',
    `${location.root} is not in a git repository, so there is no diff to review. Use source to see what a file implements.`,
  );
}

async function comparisonPoint(git: Git, { ref, branch }: { ref?: string; branch?: boolean }) {
  if (!branch) return { ref: ref ?? 'HEAD', commit: ref === undefined ? 'HEAD' : await git.resolve(ref) };
  const base = await git.mergeBase(ref);
  if (base) return { ref: base.branch, commit: base.commit };
  throw new QueryError(
    'not-found',
    `This branch shares no history with ${ref ?? 'a default branch such as main'}. Give the ref of its base.`,
  );
}

/** `page` is given when `items` is already one page of a longer list. */
function section<Item>(
  heading: string,
  items: readonly Item[],
  linesOf: (item: Item) => string[],
  page?: Page<Item>,
) {
  const total = page?.total ?? items.length;
  const lines = (offset: number, most: number): string[] => {
    const shown = items.slice(offset - (page?.offset ?? 0)).slice(0, most);
    if (shown.length === 0) return [];
    const range = shown.length < total ? `${offset + 1}-${offset + shown.length} of ` : '';
    return [`${heading} (${range}${total}):`, ...indent(shown.flatMap(linesOf))];
  };
  return { total, lines };
}

function fileText({ path, status, from }: ChangedFile): string {
  return `${clip(path)} (${status}${from === undefined ? '' : ` from ${clip(from)}`})`;
}

function touchedLines(item: TouchedItem): string[] {
  const folder = item.files.every((file) => file.viaFolder) ? 'in its folder: ' : '';
  const { dangling = [] } = item;
  const causes = [
    ...(item.files.length > 0 ? [folder + some(item.files.map(fileText), 4)] : []),
    ...(item.edit ? [`${item.edit} in the ${item.inChangeset ? 'changeset' : 'model'}`] : []),
    ...(item.fields ? indent(fieldLines(item.fields)) : []),
    ...item.linkEdits
      .slice(0, 6)
      .map((link) => `link ${link.edit}${link.inChangeset ? ' in the changeset' : ''}: ${linkText(link)}`),
    ...(item.linkEdits.length > 6 ? [`and ${item.linkEdits.length - 6} more links`] : []),
    ...dangling.slice(0, 6).map((link) => `still named by: ${linkText(link)}`),
    ...(dangling.length > 6 ? [`and by ${dangling.length - 6} more links`] : []),
  ];
  return [elementText(item), ...indent(causes)];
}
