/** Remembers the versions of a model that agents have been told of, to say later what has changed. */
import { createHash, randomUUID } from 'node:crypto';
import type { Model } from '../../model/model';
import { count, some } from '../../base/text';

/** Far smaller than the model that it stands for. */
interface Fingerprint {
  facts: string;
  elements: Map<string, string>;
  links: Set<string>;
}

const MAX_KEPT = 8;
const MAX_NAMED = 15;
const revisions = new WeakMap<Model, string>();
const fingerprints = new Map<string, Fingerprint>();

export function revisionOf(model: Model): string {
  const revision = revisions.get(model) ?? randomUUID();
  revisions.set(model, revision);
  const fingerprint = fingerprints.get(revision) ?? fingerprintOf(model);
  fingerprints.delete(revision);
  fingerprints.set(revision, fingerprint);
  for (const old of [...fingerprints.keys()].slice(0, -MAX_KEPT)) fingerprints.delete(old);
  return revision;
}

/** Nothing if the model says the same as it did at that revision. */
export function changesSince(model: Model, revision: string): string | undefined {
  const before = fingerprints.get(revision);
  const now = fingerprints.get(revisionOf(model));
  if (before === now || !now) return undefined;
  const lead = `The model has changed since you last saw it, so earlier results may be stale. ${now.facts}`;
  if (!before) return lead;

  const ids = [...now.elements.keys()];
  const lists = {
    'Elements added': ids.filter((id) => !before.elements.has(id)),
    'Elements changed': ids.filter(
      (id) => before.elements.has(id) && before.elements.get(id) !== now.elements.get(id),
    ),
    'Elements removed': [...before.elements.keys()].filter((id) => !now.elements.has(id)),
    'Links added': [...now.links].filter((link) => !before.links.has(link)),
    'Links removed': [...before.links].filter((link) => !now.links.has(link)),
  };
  const lines = Object.entries(lists).flatMap(([what, list]) =>
    list.length > 0 ? `${what}: ${some(list, MAX_NAMED)}` : [],
  );
  return lines.length > 0 || before.facts !== now.facts ? [lead, ...lines].join('\n') : undefined;
}

function fingerprintOf(model: Model): Fingerprint {
  const digest = (data: unknown) => createHash('sha1').update(JSON.stringify(data)).digest('base64');
  const changeset = model.applied
    ? `the changeset ${some([model.applied.name], 1)} applied`
    : 'no active changeset';
  const sizes = [
    count(model.elements.length, 'element'),
    count(model.links.length, 'link'),
    count(model.problems.length, 'problem'),
  ];
  return {
    facts: `${some([model.name], 1)} now has ${sizes.join(', ')}, and ${changeset}.`,
    elements: new Map(model.elements.map(({ id, data }) => [id, digest(data)])),
    links: new Set(
      model.links.map(({ source, predicate, target }) => `${source} --${predicate}--> ${target}`),
    ),
  };
}
