/** Remembers the versions of a model that agents have been told of, to say later what has changed. */
import { randomUUID } from 'node:crypto';
import { count, some } from '../../base/text';
import { diffModels, type ElementDiff, type LinkDiff, type ModelSnapshot } from '../../model/diff';
import type { Model } from '../../model/model';

/** It shares unchanged elements with later versions, and keeps none of the model's indexes alive. */
interface Revision extends ModelSnapshot {
  summary: string;
}

const MAX_REVISIONS = 8;
const MAX_LISTED_CHANGES = 15;
const revisionIds = new WeakMap<Model, string>();
const revisions = new Map<string, Revision>();

export function revisionOf(model: Model): string {
  const id = revisionIds.get(model) ?? randomUUID();
  revisionIds.set(model, id);
  const { elements, links, damagedFiles } = model;
  const revision = revisions.get(id) ?? { elements, links, damagedFiles, summary: summaryOf(model) };
  // Inserted again, so that the map is in order of last use.
  revisions.delete(id);
  revisions.set(id, revision);
  for (const old of [...revisions.keys()].slice(0, -MAX_REVISIONS)) revisions.delete(old);
  return id;
}

/** Returns undefined if the model says the same as it did at that revision. */
export function changesSince(model: Model, revision: string): string | undefined {
  const before = revisions.get(revision);
  const now = revisions.get(revisionOf(model));
  if (before === now || !now) return undefined;
  const lead = `The model has changed since you last saw it, so earlier results may be stale. ${now.summary}`;
  if (!before) return lead;

  const { elements, links } = diffModels(before, now);
  const elementIds = (change: ElementDiff['change']) =>
    elements.filter((diff) => diff.change === change).map((diff) => diff.element.id);
  const linkTexts = (change: LinkDiff['change']) =>
    links
      .filter((diff) => diff.change === change)
      .map(({ source, predicate, target }) => `${source} --${predicate}--> ${target}`);
  const lists = {
    'Elements added': elementIds('added'),
    'Elements changed': elementIds('changed'),
    'Elements removed': elementIds('removed'),
    'Links added': linkTexts('added'),
    'Links removed': linkTexts('removed'),
  };
  const lines = Object.entries(lists).flatMap(([what, list]) =>
    list.length > 0 ? `${what}: ${some(list, MAX_LISTED_CHANGES)}` : [],
  );
  return lines.length > 0 || before.summary !== now.summary ? [lead, ...lines].join('\n') : undefined;
}

function summaryOf(model: Model): string {
  const changeset = model.applied
    ? `the changeset ${some([model.applied.name], 1)} applied`
    : 'no active changeset';
  const sizes = [
    count(model.elements.length, 'element'),
    count(model.links.length, 'link'),
    count(model.problems.length, 'problem'),
  ];
  return `${some([model.name], 1)} now has ${sizes.join(', ')}, and ${changeset}.`;
}
