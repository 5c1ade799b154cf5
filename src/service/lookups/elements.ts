/** From a word or a place in a file to elements, and from an element to what the editor shows of it. */
import path from 'node:path';
import type { Model } from '../../model/model';
import { refOf, type Element } from '../../model/types';
import { walk } from '../../model/graph/walk';
import type { ElementRef } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import {
  isOnlyMisnamed,
  quickSourceStatuses,
  sourcesOf,
  type SourceStatus,
} from '../../analysis/sourceStates';
import { requireElement } from '../../queries/kit/select';

/** `file` is absolute, and `line` counts from 1. */
export interface LocatedElement extends ElementRef {
  file: string;
  line: number;
}

export interface ElementDetails extends LocatedElement {
  description: string;
  /** The first few, outgoing before incoming. An end that dangles has only its `id`. */
  links: ({ predicate: string; outgoing: boolean; id: string } & Partial<ElementRef>)[];
  linkCount: number;
  dependents: number;
  sources: SourceDetails[];
}

export interface SourceDetails extends Pick<SourceStatus, 'symbol' | 'state' | 'reason'> {
  /** The path as the model spells it. */
  written: string;
  /** Absolute. Undefined when nothing is there. */
  file: string | undefined;
  /** The symbol is not there, but its code is: under another name, or in another file. */
  isOutdated: boolean;
}

const MAX_LINKS = 8;

/** Unlike a query, the editor still meets the elements that the active changeset deletes. */
export function elementNamed(model: Model, text: string): Element | undefined {
  const element = model.resolve(text);
  if (element) return element;
  const id = model.base.resolve(text)?.id;
  return model.removed.find((removed) => removed.id === id);
}

/** As `requireElement`, but it also returns an element that the active changeset deletes. */
export function requireShownElement(model: Model, text: string): Element {
  return elementNamed(model, text) ?? requireElement(model, text);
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

export function namesAnyElement({ model }: ModelContext, words: string[]): boolean {
  return words.some((word) => elementNamed(model, word) !== undefined);
}

/** Takes whatever a query takes as an element, and fails as a query does. It follows no link and reads no source. */
export function locateElement(
  context: ModelContext,
  text: string,
): Pick<LocatedElement, 'id' | 'file' | 'line'> {
  const { id, file, line } = locate(context, requireShownElement(context.model, text));
  return { id, file, line };
}

/** Takes whatever a query takes as an element, and fails as a query does. */
export function describeElement(context: ModelContext, text: string): Promise<ElementDetails> {
  return detailsOf(context, requireShownElement(context.model, text));
}

/** Returns undefined for a word that is no element's id or UUID. */
export async function describeId(context: ModelContext, word: string): Promise<ElementDetails | undefined> {
  const element = elementNamed(context.model, word);
  return element && detailsOf(context, element);
}

async function detailsOf(context: ModelContext, element: Element): Promise<ElementDetails> {
  const model = element.staged === 'deleted' ? context.base : context.model;
  const links = model
    .linksOf(element.id)
    .map(({ source, predicate, target }) => {
      const outgoing = source === element.id;
      const id = outgoing ? target : source;
      const end = elementNamed(model, id);
      return { predicate, outgoing, id, ...(end && refOf(end)) };
    })
    .sort((a, b) => Number(b.outgoing) - Number(a.outgoing));
  const statuses = await quickSourceStatuses(context, sourcesOf(element));
  return {
    ...locate(context, element),
    description: element.description,
    links: links.slice(0, MAX_LINKS),
    linkCount: links.length,
    dependents: countDependents(model, element.id),
    sources: [...statuses.values()].map((status) => ({
      written: status.file,
      file: context.sources.resolve(status.file),
      symbol: status.symbol,
      state: status.state,
      reason: status.reason,
      isOutdated: isOnlyMisnamed(status),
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
