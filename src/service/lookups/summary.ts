/** What a model is, in brief: for the system prompt and the welcome. */
import { summarizeDrift, type DriftSummary } from '../../analysis/driftSummary';
import type { CheckDepth } from '../../analysis/sourceStates';
import { settlesWithin } from '../../base/deadline';
import { groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { refOf, type Element, type Layer } from '../../model/types';
import { isCodeGone, type ElementRef } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import { mostLinked, recentlyChanged } from '../../model/rankings';
import { revisionOf } from './modelRevisions';

export interface Summary {
  revision: string;
  name: string;
  description: string;
  specVersion: string | undefined;
  elements: number;
  links: number;
  unlinked: number;
  problems: number;
  changeset: string | undefined;
  layers: (Layer & { count: number })[];
  /** Those in use, the commonest first. */
  types: string[];
  predicates: string[];
  /** Newest first. Empty in a model that records no times. */
  recent: Pick<ElementRef, 'id' | 'name' | 'staged' | 'sourceState'>[];
  hasRequirements: boolean;
  /** The rest is there only if drift was asked for, and was known in time. */
  drift?: DriftSummary;
  /** The most linked element that is built, and the most linked goal or requirement, of those whose code is not gone. */
  hub?: ElementRef;
  aim?: ElementRef;
}

interface Outline {
  facts: Omit<Summary, 'revision' | 'recent'>;
  recent: Element[];
  /** The most linked first. */
  hubs: Element[];
  aims: Element[];
}

const MAX_RECENT = 8;
/** A slow disk or a slow git holds up neither the welcome nor the agent's start for longer. */
const MAX_DRIFT_WAIT_MS = 1500;
const outlines = new WeakMap<Model, Outline>();

/** An agent waits for its prompt, so it asks for the drift of `files`, which reads none of them. */
export async function chatSummary(
  context: ModelContext,
  input: { drift: CheckDepth } | undefined,
): Promise<Summary> {
  const { model } = context;
  const outline = outlines.get(model) ?? outlineOf(model);
  outlines.set(model, outline);
  const drift = input && (await driftInTime(context, input.drift));
  const living = (elements: readonly Element[]) => {
    const element = elements.find((each) => !isCodeGone({ sourceState: drift?.states.get(each) }));
    return element && refOf(element);
  };
  return {
    ...outline.facts,
    revision: revisionOf(model),
    recent: outline.recent.map((element) => {
      const { id, name, staged } = element;
      return { id, name, staged, sourceState: drift?.states.get(element) };
    }),
    drift: drift?.summary,
    ...(drift && input.drift === 'symbols' && { hub: living(outline.hubs), aim: living(outline.aims) }),
  };
}

/** A check that is late goes on, and so fills the cache for the next. */
async function driftInTime(context: ModelContext, depth: CheckDepth) {
  for (const attempt of new Set([depth, 'files'] as const)) {
    const drift = summarizeDrift(context, attempt);
    if (await settlesWithin(drift, MAX_DRIFT_WAIT_MS)) return drift;
  }
  return undefined;
}

function outlineOf(model: Model): Outline {
  const { name, description, specVersion, elements, graph } = model;
  const built = ['application', 'api', 'data-store', 'data-model'].flatMap((layer) => model.inLayer(layer));
  const aims = model.inLayer('motivation').filter(({ type }) => /goal|requirement/i.test(type));
  const ranked = (among: readonly Element[]) => mostLinked(model, among).map(({ element }) => element);
  return {
    facts: {
      name,
      description,
      specVersion,
      elements: elements.length,
      links: model.links.length,
      unlinked: graph.unlinked(),
      problems: model.problems.length,
      changeset: model.applied?.name,
      types: commonestFirst(model.elements, ({ type }) => type),
      predicates: commonestFirst(model.links, ({ predicate }) => predicate),
      layers: model.layers.map((layer) => ({ ...layer, count: model.inLayer(layer.id).length })),
      hasRequirements: aims.some(({ type }) => type === 'requirement'),
    },
    recent: recentlyChanged(model).slice(0, MAX_RECENT),
    hubs: ranked(built.length > 0 ? built : elements),
    aims: ranked(aims),
  };
}

function commonestFirst<Item>(items: readonly Item[], nameOf: (item: Item) => string): string[] {
  return [...groupBy(items, nameOf)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
}
