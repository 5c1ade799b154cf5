/** The predicates that say what an import shows: that one element uses another. */
import type { Model } from '../../model/model';
import type { Spec } from '../../model/spec/spec';
import type { Element, Link } from '../../model/types';

export interface SuggestedLink {
  source: string;
  predicate: string;
  target: string;
}

/** The plainest first. `realizes`, `composes` and `triggers` claim more than an import can show. */
const USING_PREDICATES = [
  'depends-on',
  'uses',
  'calls',
  'accesses',
  'consumes',
  'requires',
  'references',
  'renders',
];
/** Written from the used element to its user. */
const SERVES = 'serves';
/** An import must exist for these as well, though an import alone does not show them. */
const STRONGER_PREDICATES = ['extends', 'lazy-loads', 'imports'];
/** What every version of the spec allows between two elements of one type, for a model that has no spec at hand. */
const USUAL_PREDICATES = new Map([
  ['applicationcomponent', 'uses'],
  ['applicationservice', 'depends-on'],
  ['applicationfunction', 'depends-on'],
]);

/** The ids of the using and the used element, or undefined if the link does not say that one uses the other. */
export function dependencyOf({
  source,
  predicate,
  target,
}: Link): { user: string; used: string } | undefined {
  const name = predicate.slice(predicate.lastIndexOf('.') + 1).replace(/^x-/, '');
  if (name === SERVES) return { user: target, used: source };
  const isUse = USING_PREDICATES.includes(name) || STRONGER_PREDICATES.includes(name);
  return isUse ? { user: source, used: target } : undefined;
}

/** Any link between the two counts, unless it says that the dependency runs the other way. */
export function isModelled(model: Model, user: Element, used: Element): boolean {
  return model
    .linksOf(user.id)
    .some(
      (link) => (link.source === used.id || link.target === used.id) && dependencyOf(link)?.user !== used.id,
    );
}

/** False where the spec lets no link join the two, by any predicate or in either direction. */
export function canBeLinked(spec: Spec, a: Element, b: Element): boolean {
  const isKnown =
    spec.hasSchemasFor(a.layer) && spec.hasSchemasFor(b.layer) && spec.typeOf(a) && spec.typeOf(b);
  return !isKnown || allowedPredicates(spec, a, b).length + allowedPredicates(spec, b, a).length > 0;
}

/** A link that the spec allows, and that says that `user` uses `used`. Returns undefined if there is none. */
export function suggestLink(spec: Spec, user: Element, used: Element): SuggestedLink | undefined {
  const forwards = allowedPredicates(spec, user, used);
  const hasUsual = !spec.hasSchemasFor(user.layer) && user.type === used.type;
  const predicate =
    USING_PREDICATES.find((each) => forwards.includes(each)) ??
    (hasUsual ? USUAL_PREDICATES.get(user.type) : undefined);
  if (predicate !== undefined) return { source: user.id, predicate, target: used.id };
  return allowedPredicates(spec, used, user).includes(SERVES)
    ? { source: used.id, predicate: SERVES, target: user.id }
    : undefined;
}

function allowedPredicates(spec: Spec, source: Element, target: Element): string[] {
  const sourceType = spec.typeOf(source);
  const targetType = spec.typeOf(target);
  return sourceType && targetType
    ? spec.linksBetween(sourceType, targetType).map(({ predicate }) => predicate)
    : [];
}
