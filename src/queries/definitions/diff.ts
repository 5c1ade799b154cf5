/** What changed in the model between two revisions, by meaning and not by line. */
import * as z from 'zod/mini';
import { clip, some } from '../../base/text';
import { diffModels, type ElementDiff, type FieldChange, type LinkDiff } from '../../model/diff';
import type { Model } from '../../model/model';
import { refOf } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { Git } from '../../workspace/git/git';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import type { ModelLocation } from '../../workspace/location';
import { QueryError } from '../errors';
import { diffMarkdown } from '../formats/diffMarkdown';
import { damagedFilesText, firstFaultText } from '../kit/damage';
import { commonInputs, defineQuery, described, optionalText, text } from '../kit/query';
import {
  noModelError,
  openHistory,
  revisionNamed,
  revisionsOfModel,
  revisionText,
  type Revision,
} from '../kit/revision';
import { BASE_ADVICE, diffText } from '../render/diffText';
import { pageOf, type Page } from '../render/page';

export interface ElementDiffItem extends ElementRef {
  kind: 'element';
  change: ElementDiff['change'];
  /** Empty unless it was changed. */
  fields: FieldChange[];
  /** Its earlier id, if that was another. */
  formerId?: string;
}

export interface LinkDiffItem extends LinkDiff {
  kind: 'link';
}

export interface DiffData extends Page<ElementDiffItem | LinkDiffItem> {
  from: Revision;
  /** Null for the files as they stand. */
  to: Revision | null;
  /** The one applied to the later side. */
  activeChangeset: { id: string; name: string } | null;
  summary: {
    elements: Record<ElementDiff['change'], number>;
    links: Record<LinkDiff['change'], number>;
  };
  notes: string[];
}

/** One side of the comparison. `model` is undefined where there was none. */
interface Side {
  label: string;
  model: Model | undefined;
}

const CHANGE_ORDER = ['added', 'removed', 'changed'] as const;
const MAX_LISTED_COMMITS = 6;

export const diff = defineQuery({
  name: 'diff',
  summary: 'What changed in the model between two revisions',
  description:
    'What changed in the model itself between two revisions: elements added, removed and changed (fields before and after), and links added and removed. HEAD~n counts all commits; with no changes, it lists the last that touched the model. For changes to the code, use changes.',
  schema: z.strictObject({
    from: described(text(), 'A git ref, a date (2026-06-01), or main... for where this branch left main'),
    to: optionalText('A git ref or date; by default, the files as they stand'),
    ...commonInputs(200),
  }),
  positional: ['from', 'to'],
  examples: ['HEAD', 'main...', 'HEAD~2 HEAD'],

  async run(context, input): Promise<DiffData> {
    const git = openHistory(context);
    const { from, to } = await rangeOf(git, input);
    const fromModel = await loadModelAt(context.location, from.commit);
    const toModel = to ? await loadModelAt(context.location, to.commit) : context.model;
    if (to && !fromModel && !toModel) throw noModelError(to);

    const sideOf = (revision: Revision | null, model: Model | undefined): Side => ({
      label: revision ? `at ${revisionText(revision)}` : 'now',
      model: input.base ? model?.base : model,
    });
    const before = sideOf(from, fromModel);
    const after = sideOf(to, toModel);
    const { elements, links, damagedFiles } = diffModels(before.model, after.model);
    const ordered = CHANGE_ORDER.flatMap((change) => elements.filter((each) => each.change === change));
    const items = [
      ...ordered.map(elementItem),
      ...links.map((link): LinkDiffItem => ({ kind: 'link', ...link })),
    ];
    const total = (diffs: readonly { change: string }[], change: string) =>
      diffs.filter((each) => each.change === change).length;
    const applied = after.model?.applied;
    const commitNotes = items.length === 0 && !to ? await lastCommitsNote(git, context.location) : [];
    return {
      from,
      to,
      activeChangeset: applied ? { id: applied.id, name: applied.name } : null,
      summary: {
        elements: {
          added: total(elements, 'added'),
          removed: total(elements, 'removed'),
          changed: total(elements, 'changed'),
        },
        links: { added: total(links, 'added'), removed: total(links, 'removed') },
      },
      notes: [
        ...[before, after].flatMap(notesOnSide),
        ...damageNote(damagedFiles),
        ...[before, after].flatMap(damageCause),
        ...commitNotes,
        ...git.warnings,
      ],
      ...pageOf(items, input, (item) => item),
    };
  },

  render: diffText,

  traits: {
    needsGit: true,
    omitsNotes: ['changeset', 'damage'],
    formats: { markdown: diffMarkdown },
    isHistorical: ({ to }) => to !== null,
    endsAtCommit: ({ to }) => to !== null,
  },
});

/** Takes git's `A..B` and `A...B` as well as two inputs. With no `B`, the later side is the files as they stand. */
async function rangeOf(
  git: Git,
  input: { from: string; to?: string },
): Promise<Pick<DiffData, 'from' | 'to'>> {
  const [, start = input.from, dots, end] = /^(.+?)(\.{2,3})(.*)$/.exec(input.from.trim()) ?? [];
  if (end && input.to !== undefined)
    throw new QueryError('usage', 'Give the later revision once: in the range, or as "to".');
  const later = end || input.to;
  const to = later === undefined ? null : await revisionNamed(git, later);
  if (dots !== '...') return { from: await revisionNamed(git, start), to };
  const base = await git.mergeBase(start, to?.commit);
  if (!base)
    throw new QueryError(
      'not-found',
      `"${clip(start, 80)}" shares no history with ${clip(later ?? 'HEAD', 80)}. Give the two revisions without "...".`,
    );
  return { from: { revision: `the merge base with ${start}`, commit: base.commit }, to };
}

function elementItem({ change, element, before, fields }: ElementDiff): ElementDiffItem {
  const isRenamed = before !== undefined && before.id !== element.id;
  return { kind: 'element', change, ...refOf(element), fields, ...(isRenamed && { formerId: before.id }) };
}

function notesOnSide({ label, model }: Side): string[] {
  if (!model) return [`There was no model ${label}, so it counts as empty.`];
  if (!model.applied) return [];
  return [`The model ${label} includes its active changeset "${clip(model.applied.name, 80)}"${BASE_ADVICE}`];
}

/** Most commits leave the model alone, so an empty result says which revisions are worth comparing. */
async function lastCommitsNote(git: Git, location: ModelLocation): Promise<string[]> {
  const revisions = await revisionsOfModel(git, location);
  const commits = revisions.filter(({ kind }) => kind === 'commit').slice(0, MAX_LISTED_COMMITS);
  if (commits.length === 0) return [];
  const listed = commits.map(({ name, date }) => `${name} (${date})`).join(', ');
  return [`The last commits that touched the model's files: ${listed}.`];
}

function damageNote(files: readonly string[]): string[] {
  if (files.length === 0) return [];
  return [`${damagedFilesText(files)}, so changes there may be missing: ${some(files, 5)}.`];
}

function damageCause({ label, model }: Side): string[] {
  const cause = firstFaultText(model);
  return cause === undefined ? [] : [`The model ${label}: ${cause}`];
}
