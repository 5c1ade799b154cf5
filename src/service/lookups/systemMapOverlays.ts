/** What the system map can show over the model: drift, links in the code, and what a change touches. */
import { codeExtents } from '../../analysis/codeElements';
import { unmodelledLinks } from '../../analysis/drift/unmodelledLinks';
import { driftSummaryText, summarizeDrift } from '../../analysis/driftSummary';
import type { ModelContext } from '../../analysis/modelContext';
import { CONCERNS, type Concern } from '../../analysis/review/dependents';
import { errorMessage } from '../../base/errors';
import { clip, count } from '../../base/text';
import type { Model } from '../../model/model';
import type { Changeset } from '../../model/types';
import { SOURCE_STATE_BADGES, type ElementRef } from '../../protocol/element';
import { REVIEW_DEPTH } from '../../protocol/reviewOverlay';
import type { MapLink, MapMark, MapOverlay, MapView } from '../../protocol/systemMap';
import { changes } from '../../queries/definitions/changes';
import { reviewedRepository } from '../../workspace/codeRepository';
import { highlightOverlay, linkKey } from './systemMapHighlight';

export interface Overlay extends MapOverlay {
  /** The model to draw. */
  model: Model;
  /** Elements to draw that it lacks. */
  absent?: readonly ElementRef[];
  /** One that the model has too is drawn in its place. */
  extraLinks?: MapLink[];
}

const CONCERN_NOUNS: Record<Concern, string> = {
  goals: 'goal',
  requirements: 'requirement',
  security: 'security element',
  apis: 'API',
  tests: 'test',
};

/** An overlay that fails says why, and leaves the plain map standing. */
export async function overlayOf(context: ModelContext, view: MapView): Promise<Overlay> {
  const { model } = context;
  try {
    switch (view.overlay) {
      case 'none':
        return plainOverlay(model);
      case 'drift':
        return await driftOverlay(context);
      case 'code':
        return await codeOverlay(context);
      case 'changeset':
        return changesetOverlay(model, view.changeset);
      case 'review':
      case 'branch':
        return await reviewOverlay(context, view.overlay === 'branch');
      case 'highlight':
        return view.highlight ? { model, ...highlightOverlay(model, view.highlight) } : plainOverlay(model);
    }
  } catch (error) {
    context.signal?.throwIfAborted();
    return unavailable(model, errorMessage(error));
  }
}

export function openChangesets({ changesets, activeChangeset }: Model): Changeset[] {
  return changesets.filter((changeset) => changeset === activeChangeset || changeset.status === 'staged');
}

function unavailable(model: Model, summary: string): Overlay {
  return { model, marks: [], summary, isUnavailable: true };
}

function plainOverlay(model: Model): Overlay {
  if (!model.applied) return { model, marks: [], summary: '' };
  const hasStagedLinks = model.links.some(({ staged }) => staged);
  const legend = hasStagedLinks ? ' Its staged links are dashed, and counted with +.' : '';
  return {
    model,
    marks: [],
    summary: `With the active changeset "${clip(model.applied.name, 80)}".${legend}`,
  };
}

async function driftOverlay(context: ModelContext): Promise<Overlay> {
  const { model } = context;
  const { summary, states } = await summarizeDrift(context);
  if (summary.withSource === 0)
    return unavailable(model, 'No element names its source, so there is nothing to hold against the code.');
  const marks = [...states].flatMap(([{ id }, state]): MapMark[] => {
    const label = SOURCE_STATE_BADGES[state];
    return label === undefined ? [] : [{ id, label, tone: state === 'outdated' ? 'weak' : 'warning' }];
  });
  const unverified = states.size - marks.length;
  const caveat = unverified > 0 ? ` ${unverified} could not be verified.` : '';
  return { model, marks, summary: driftSummaryText({ ...summary, age: undefined }) + caveat };
}

/** The same links as the `drift` query reports. */
async function codeOverlay(context: ModelContext): Promise<Overlay> {
  const { model } = context;
  const code = await context.code;
  if (code.status !== 'ready') return unavailable(model, code.reason);
  const extents = await codeExtents(context, code.index);
  if (extents.all.length === 0)
    return unavailable(model, 'No element points at code that is there, so no import can be followed.');
  const found = await unmodelledLinks(context, code.index, extents);
  const extraLinks = found
    .filter(({ canBeModelled }) => canBeModelled)
    .map(({ source, target }): MapLink => ({ source, target, predicate: 'imports', mark: 'code' }));
  const marks = endsOf(extraLinks).map((id): MapMark => ({ id, label: 'linked in code', tone: 'warning' }));
  const undrawn = found.length - extraLinks.length;
  const summary = [
    extraLinks.length === 0
      ? 'No import between the sources of two elements was found that the model could add.'
      : `${count(extraLinks.length, 'link')} seen only in code, dashed and counted with +.`,
    ...(undrawn > 0 ? [`Not drawn: ${undrawn} between types that the spec lets no link join.`] : []),
  ].join(' ');
  return { model, marks, extraLinks, summary };
}

function changesetOverlay(current: Model, id: string | undefined): Overlay {
  const changeset = openChangesets(current).find((each) => each.id === id);
  if (!changeset)
    return unavailable(current, 'That changeset is no longer staged. Choose something else to show.');
  const model = current.replay(changeset);
  const remaining = new Set(model.links.map(linkKey));
  const extraLinks = model.base.links
    .filter((link) => !remaining.has(linkKey(link)))
    .map(({ source, target, predicate }): MapLink => ({ source, target, predicate, mark: 'deleted' }));
  const changedLinks = [...model.links.filter(({ staged }) => staged), ...extraLinks];
  const changed = [
    ...model.elements.flatMap(({ id, staged }): MapMark[] =>
      staged ? [{ id, label: staged, tone: staged }] : [],
    ),
    ...model.removed.map(({ id }): MapMark => ({ id, label: 'deleted', tone: 'deleted' })),
  ];
  const relinked = endsOf(changedLinks)
    .filter((end) => model.resolve(end))
    .map((end): MapMark => ({ id: end, label: 'relinked', tone: 'weak' }));
  return {
    model,
    absent: model.removed,
    extraLinks,
    marks: firstForEach([...changed, ...relinked]),
    summary: `"${clip(changeset.name, 80)}" changes ${count(changed.length, 'element')} and ${count(changedLinks.length, 'link')}.`,
  };
}

async function reviewOverlay(context: ModelContext, branch: boolean): Promise<Overlay> {
  const { model } = context;
  if (reviewedRepository(context.location) === undefined)
    return unavailable(model, 'The code is not in a git repository, so there are no changes to show.');
  const input = { branch, depth: REVIEW_DEPTH, limit: Number.MAX_SAFE_INTEGER, offset: 0 };
  const { items, dependents, concerns, changedFiles, uncovered, notes } = await changes.run(context, input);
  const touched = items.filter(({ match }) => match !== 'nearby');
  const concerned = CONCERNS.flatMap((concern) => concerns[concern]);
  const concernIds = new Set(concerned.map(({ id }) => id));
  const others = dependents.filter(({ id }) => !concernIds.has(id));
  const reached = [...concerned, ...others];
  const marks = firstForEach([
    ...touched.map(({ id }): MapMark => ({ id, label: 'touched', tone: 'strong' })),
    ...reached.map(({ id }): MapMark => ({ id, label: 'within reach', tone: 'weak' })),
  ]);
  const kinds = [
    ...CONCERNS.map((concern) => ({ total: concerns[concern].length, noun: CONCERN_NOUNS[concern] })),
    { total: others.length, noun: concerned.length > 0 ? 'other dependent' : 'dependent' },
  ].flatMap(({ total, noun }) => (total > 0 ? [count(total, noun)] : []));
  const figures = [
    count(changedFiles, 'changed file'),
    `${count(touched.length, 'element')} touched`,
    `${reached.length} within reach${kinds.length > 0 ? ` (${kinds.join(', ')})` : ''}`,
    `${count(uncovered.length, 'file')} that no element covers`,
  ];
  const summary = [
    `${figures.join(', ')}.`,
    ...notes.slice(0, 1).map((note) => clip(note)),
    ...(notes.length > 1 ? [`The review in the chat has ${count(notes.length - 1, 'more note')}.`] : []),
  ].join(' ');
  const absent = [...touched, ...reached].filter(({ id }) => !model.resolve(id));
  return { model, marks, absent, summary };
}

function endsOf(links: readonly MapLink[]): string[] {
  return [...new Set(links.flatMap(({ source, target }) => [source, target]))];
}

function firstForEach(marks: MapMark[]): MapMark[] {
  return [...new Map(marks.toReversed().map((mark) => [mark.id, mark])).values()].reverse();
}
