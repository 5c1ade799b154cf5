/** What a model is, in brief: for the system prompt and the welcome. */
import type { Model } from '../../model/model';
import { refOf, type Layer } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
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
  /** Newest first. Empty in a model that records no times. */
  recent: ElementRef[];
  /** The most linked element that is built, and the most linked goal or requirement. */
  hub: ElementRef | undefined;
  aim: ElementRef | undefined;
  hasRequirements: boolean;
}

const MAX_RECENT = 8;
const summaries = new WeakMap<Model, Omit<Summary, 'revision'>>();

export function chatSummary({ model }: ModelContext): Summary {
  const summary = summaries.get(model) ?? summarise(model);
  summaries.set(model, summary);
  return { ...summary, revision: revisionOf(model) };
}

function summarise(model: Model): Omit<Summary, 'revision'> {
  const { name, description, specVersion, elements, graph } = model;
  const motivation = model.inLayer('motivation');
  const built = ['application', 'api', 'data-store', 'data-model'].flatMap((layer) => model.inLayer(layer));
  const aims = motivation.filter(({ type }) => /goal|requirement/i.test(type));
  const [hub] = mostLinked(model, built.length > 0 ? built : elements);
  const [aim] = mostLinked(model, aims);
  return {
    name,
    description,
    specVersion,
    elements: elements.length,
    links: model.links.length,
    unlinked: graph.unlinked(),
    problems: model.problems.length,
    changeset: model.applied?.name,
    layers: model.layers.map((layer) => ({ ...layer, count: model.inLayer(layer.id).length })),
    recent: recentlyChanged(model).slice(0, MAX_RECENT).map(refOf),
    hub: hub && refOf(hub.element),
    aim: aim && refOf(aim.element),
    hasRequirements: aims.some(({ type }) => type === 'requirement'),
  };
}
