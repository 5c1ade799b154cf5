/** From a word or a place in a file to elements, and from an element to what the editor shows of it. */
import path from 'node:path';
import type { Model } from '../../model/model';
import { refOf, type Element } from '../../model/types';
import { walk } from '../../model/graph/walk';
import type { ElementRef } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import { requireElement } from '../../queries/kit/select';

/** `file` is absolute, and `line` counts from 1. */
export interface LocatedElement extends ElementRef {
  file: string;
  line: number;
}

export interface ElementDetails extends LocatedElement {
  description: string;
  /** The first few, outgoing before incoming. An end that dangles has no `name`. */
  links: { predicate: string; outgoing: boolean; id: string; name: string | undefined }[];
  linkCount: number;
  dependents: number;
  /** `file` is absolute, and missing when the source is gone. */
  sources: { written: string; symbol: string | undefined; file: string | undefined }[];
}

const MAX_LINKS = 8;

/** Unlike a query, the editor still meets the elements that the active changeset deletes. */
export function elementNamed(model: Model, text: string): Element | undefined {
  const element = model.resolve(text);
  if (element) return element;
  const id = model.base.resolve(text)?.id;
  return model.removed.find((removed) => removed.id === id);
}

export function locate({ location }: ModelContext, element: Element): LocatedElement {
  return { ...refOf(element), file: path.resolve(location.root, element.file), line: element.line };
}

/** Direct and indirect. */
export function countDependents(model: Model, id: string): number {
  return walk(model, [id], { way: 'dependents' }).reached.length;
}

/** The distinct elements that any of these words is the id or UUID of. */
export function identify(context: ModelContext, words: string[]): LocatedElement[] {
  const elements = new Set(words.flatMap((word) => elementNamed(context.model, word) ?? []));
  return [...elements].map((element) => locate(context, element));
}

/** Takes whatever a query takes as an element, and fails as a query does. It follows no link. */
export function locateElement(context: ModelContext, text: string): LocatedElement {
  return locate(context, elementNamed(context.model, text) ?? requireElement(context.model, text));
}

/** Takes whatever a query takes as an element, and fails as a query does. */
export function describeElement(context: ModelContext, text: string): ElementDetails {
  return detailsOf(context, elementNamed(context.model, text) ?? requireElement(context.model, text));
}

/** Returns undefined for a word that is no element's id or UUID. */
export function describeId(context: ModelContext, word: string): ElementDetails | undefined {
  const element = elementNamed(context.model, word);
  return element && detailsOf(context, element);
}

function detailsOf(context: ModelContext, element: Element): ElementDetails {
  const model = element.staged === 'deleted' ? context.base : context.model;
  const links = model
    .linksOf(element.id)
    .map(({ source, predicate, target }) => {
      const outgoing = source === element.id;
      const id = outgoing ? target : source;
      return { predicate, outgoing, id, name: elementNamed(model, id)?.name };
    })
    .sort((a, b) => Number(b.outgoing) - Number(a.outgoing));
  return {
    ...locate(context, element),
    description: element.description,
    links: links.slice(0, MAX_LINKS),
    linkCount: links.length,
    dependents: countDependents(model, element.id),
    sources: [...element.sources, ...element.sourceHints].map(({ file, symbol }) => ({
      written: file,
      symbol,
      file: context.sources.resolve(file),
    })),
  };
}

/** Every way that files spell an element, and the model files that are known to mention it. */
export function namesOf({ model, base, location }: ModelContext, id: string) {
  const element = elementNamed(model, id);
  if (!element) return { names: [], files: [] };
  const rest = element.id.replace(/^data[_-]?(model|store)\./, '');
  const prefixes = rest === element.id ? [] : ['data-model', 'data_model', 'data-store', 'datastore'];
  const names = [
    element.id,
    element.uuid,
    element.uuid?.toUpperCase(),
    ...prefixes.map((old) => `${old}.${rest}`),
  ];
  const places = [element, element.stagedAt ?? element, ...model.linksOf(id), ...base.linksOf(id)];
  return {
    names: [...new Set(names)].flatMap((name) => (name && elementNamed(model, name) === element ? name : [])),
    files: [...new Set(places.map(({ file }) => path.resolve(location.root, file)))],
  };
}
