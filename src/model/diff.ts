/** What differs between two models, and between two versions of an element. */
import { isRecord } from '../base/collections';
import { attributesOf } from './attributes';
import { canonicalId } from './layers';
import { Resolver } from './resolver';
import { foldType } from './spec/spec';
import type { Element, Link } from './types';

/** As much of a `Model` as a comparison needs. */
export interface ModelSnapshot {
  readonly elements: readonly Element[];
  readonly links: readonly Link[];
  readonly damagedFiles: readonly string[];
}

export interface FieldChange {
  /** A dotted path, such as `attributes.priority`. */
  field: string;
  /** Absent where the field is. */
  before?: unknown;
  after?: unknown;
}

export interface ElementDiff {
  change: 'added' | 'removed' | 'changed';
  /** The later version, or the earlier if it was removed. */
  element: Element;
  before: Element | undefined;
  after: Element | undefined;
  /** Empty unless it was changed. */
  fields: FieldChange[];
}

/** Each end is the id that its element has last. */
export interface LinkDiff extends Pick<Link, 'source' | 'predicate' | 'target' | 'via'> {
  change: 'added' | 'removed';
}

export interface ModelDiff {
  /** Added and changed elements in the later model's order, then removed ones. */
  elements: ElementDiff[];
  /** Declared and inline links: the added, then the removed. */
  links: LinkDiff[];
  /** Files that either side could not read in full, so differences in them may be missing. */
  damagedFiles: string[];
}

const NO_MODEL: ModelSnapshot = { elements: [], links: [], damagedFiles: [] };
/** Timestamps change on every write, and source references are compared in their resolved form. */
const IGNORED_FIELD =
  /^(metadata|elementId|source_reference|sourceReference|(properties|attributes)\.source)$/;

/**
 * An element is known by its UUID, else by its id. Reordering, reformatting, moving between files and naming a link's
 * end in another way are no changes. Nor is being absent from a file that was not read in full.
 * Undefined stands for a model that did not exist.
 */
export function diffModels(before: ModelSnapshot = NO_MODEL, after: ModelSnapshot = NO_MODEL): ModelDiff {
  const oldNames = new Resolver(before.elements);
  const newNames = new Resolver(after.elements);
  const successors = matchElements(before.elements, after.elements, oldNames, newNames);
  const lastIdOf = (element: Element | undefined) => element && (successors.get(element) ?? element).id;
  const oldLinks = keyLinks(
    before.links,
    (end) => lastIdOf(oldNames.resolve(end)) ?? newNames.resolve(end)?.id,
  );
  const newLinks = keyLinks(
    after.links,
    (end) => newNames.resolve(end)?.id ?? lastIdOf(oldNames.resolve(end)),
  );
  return {
    elements: diffElements(before, after, successors),
    links: [
      ...linksOnlyIn(newLinks, oldLinks, before, 'added'),
      ...linksOnlyIn(oldLinks, newLinks, after, 'removed'),
    ],
    damagedFiles: [...new Set([...before.damagedFiles, ...after.damagedFiles])],
  };
}

/** From each old element to the new one that it became. */
function matchElements(
  oldElements: readonly Element[],
  newElements: readonly Element[],
  oldNames: Resolver,
  newNames: Resolver,
): Map<Element, Element> {
  const successors = new Map<Element, Element>();
  const unmatched = new Set(newElements);
  const matchBy = (find: (old: Element) => Element | undefined) => {
    for (const old of oldElements) {
      const next = successors.has(old) ? undefined : find(old);
      if (next && unmatched.delete(next)) successors.set(old, next);
    }
  };
  matchBy((old) => (old.uuid === undefined ? undefined : newNames.resolve(old.uuid)));
  matchBy((old) => newNames.resolve(old.id));
  // Elements that repeat an id pair up in order.
  if (oldNames.repeats.length > 0) {
    const repeats = newNames.repeats.map(({ element }) => element);
    matchBy((old) => repeats.find((next) => next.id === old.id && unmatched.has(next)));
  }
  return successors;
}

function diffElements(
  before: ModelSnapshot,
  after: ModelSnapshot,
  successors: Map<Element, Element>,
): ElementDiff[] {
  const predecessors = new Map([...successors].map(([old, next]) => [next, old]));
  const diffs: ElementDiff[] = [];
  for (const element of after.elements) {
    const old = predecessors.get(element);
    if (old) {
      const fields = haveOneShape(old, element)
        ? changedFields(old, element)
        : changedFields(withPlainShape(old), withPlainShape(element));
      if (fields.length > 0) diffs.push({ change: 'changed', element, before: old, after: element, fields });
    } else if (!isDamaged(before, element.file)) {
      diffs.push({ change: 'added', element, before: undefined, after: element, fields: [] });
    }
  }
  for (const element of before.elements) {
    if (successors.has(element) || isDamaged(after, element.file)) continue;
    diffs.push({ change: 'removed', element, before: element, after: undefined, fields: [] });
  }
  return diffs;
}

/** Whether two versions of an element are written in the same one of DR's layouts. */
function haveOneShape(before: Element, after: Element): boolean {
  const shapeOf = ({ data, file, id }: Element) =>
    [
      'spec_node_id' in data,
      data.path === id,
      isRecord(data.properties),
      isRecord(data.properties) && '__elementId__' in data.properties,
      /\.json$/i.test(file),
    ].join();
  return shapeOf(before) === shapeOf(after);
}

/** Keeps what every layout says, so that moving to another is no change in itself. */
function withPlainShape(element: Element): Element {
  const { id, name, type, description } = element;
  const data = {
    path: canonicalId(id),
    name,
    type: foldType(type),
    description: description || undefined,
    attributes: attributesOf(element),
  };
  return { ...element, data };
}

function keyLinks(links: readonly Link[], idOf: (end: string) => string | undefined): Map<string, Link> {
  const keyed = new Map<string, Link>();
  for (const link of links) {
    const source = idOf(link.source) ?? link.source;
    const target = idOf(link.target) ?? link.target;
    const key = `${source}\n${link.predicate.toLowerCase()}\n${target}`;
    if (!keyed.has(key)) keyed.set(key, { ...link, source, target });
  }
  return keyed;
}

function linksOnlyIn(
  links: Map<string, Link>,
  otherLinks: Map<string, Link>,
  other: ModelSnapshot,
  change: LinkDiff['change'],
): LinkDiff[] {
  return [...links]
    .filter(([key, link]) => !otherLinks.has(key) && !isDamaged(other, link.file))
    .map(([, { source, predicate, target, via }]) => ({ change, source, predicate, target, via }));
}

/** A damaged path can be a folder that could not be listed. */
function isDamaged({ damagedFiles }: ModelSnapshot, file: string): boolean {
  return damagedFiles.some((damaged) => file === damaged || file.startsWith(`${damaged}/`));
}

export function changedFields(before: Element, after: Element): FieldChange[] {
  if (before === after) return [];
  const oldFields = fieldsOf(before);
  const newFields = fieldsOf(after);
  const changes: FieldChange[] = [...new Set([...oldFields.keys(), ...newFields.keys()])]
    .filter((field) => !isSameValue(oldFields.get(field), newFields.get(field)))
    .map((field) => ({ field, before: oldFields.get(field), after: newFields.get(field) }));
  if (changes.length > 0) return changes;
  // An element's name and layer can come from its key and its folder, which are not among its fields.
  return (['name', 'layer'] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) => ({ field, before: before[field], after: after[field] }));
}

/** The order of a mapping's keys means nothing; the order of a list's items does. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSameValue(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSameValue(a[key], b[key]));
}

/** An element's data as dotted paths to scalars and lists. */
export function fieldsOf(element: Element): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  const visit = (record: Readonly<Record<string, unknown>>, prefix: string): void => {
    for (const [key, value] of Object.entries(record)) {
      const field = prefix + key;
      if (IGNORED_FIELD.test(field) && (prefix === '' || (isRecord(value) && 'reference' in value))) continue;
      if (isRecord(value)) visit(value, `${field}.`);
      else fields.set(field, value);
    }
  };
  visit(element.data, '');
  if (element.sources.length > 0) {
    const sources = element.sources.map(({ file, symbol }) => (symbol ? `${file} (${symbol})` : file));
    fields.set('source files', sources.join(', '));
  }
  return fields;
}
