/** A model as it will be once some operations have been made. It holds only what differs. */
import { append, groupBy, lazy } from '../base/collections';
import { foldName, type Model } from '../model/model';
import type { Element } from '../model/types';
import type { SourceInput } from '../protocol/proposal';
import type { EntryData } from './entryData';

export interface DraftElement {
  readonly id: string;
  readonly layer: string;
  readonly type: string;
  name: string;
  /** The whole entry, as it will be written. */
  data: EntryData;
  /** Undefined unless an operation gives the element's sources. */
  sources?: readonly SourceInput[];
  /** Undefined for an element that the proposal adds. */
  readonly original: Element | undefined;
  /** The operation that adds it. */
  readonly addedBy?: number;
  /** The operation that gives it its name. */
  namedBy?: number;
  deletedBy?: number;
}

export interface DraftLink {
  readonly source: DraftElement;
  readonly predicate: string;
  readonly target: DraftElement;
  readonly addedBy: number;
}

export interface LinkEnds {
  readonly source: string;
  readonly predicate: string;
  readonly target: string;
}

export function linkKey({ source, predicate, target }: LinkEnds): string {
  return `${source}\n${predicate.toLowerCase()}\n${target}`;
}

/** The `linkKey` of a link whose ends may be UUIDs or other spellings of an id. A dangling end stays as written. */
export function resolvedLinkKey(model: Model, { source, predicate, target }: LinkEnds): string {
  const idOf = (text: string) => model.resolve(text)?.id ?? text;
  return linkKey({ source: idOf(source), predicate, target: idOf(target) });
}

export function endsOf({ source, predicate, target }: DraftLink): LinkEnds {
  return { source: source.id, predicate, target: target.id };
}

export class Draft {
  /** By `linkKey`. */
  readonly addedLinks = new Map<string, DraftLink>();
  /** The operation that removes each of the model's links, by `linkKey`. */
  readonly removedLinks = new Map<string, number>();
  private readonly existing = new Map<Element, DraftElement>();
  private readonly additions = new Map<string, DraftElement>();
  private readonly byNewName = new Map<string, DraftElement[]>();
  private readonly byId = lazy(() => groupBy(this.model.elements, ({ id }) => id));

  constructor(readonly model: Model) {}

  get added(): DraftElement[] {
    return [...this.additions.values()].filter(isLiving);
  }

  /** The model's elements that an operation has named, whether it changed them, deleted them or neither. */
  get known(): (DraftElement & { original: Element })[] {
    return [...this.existing].map(([original, element]) => ({ ...element, original }));
  }

  /** Returns the one draft of a model's element. */
  of(original: Element): DraftElement {
    const { id, layer, type, name, data } = original;
    const element = this.existing.get(original) ?? { id, layer, type, name, data, original };
    this.existing.set(original, element);
    return element;
  }

  add(element: DraftElement): void {
    this.additions.set(element.id, element);
    this.rename(element, element.name, element.addedBy);
  }

  rename(element: DraftElement, name: string, operation: number | undefined): void {
    element.name = name;
    element.namedBy = operation;
    append(this.byNewName, foldName(name), element);
  }

  /** Takes an id or a UUID. The result may have been deleted. */
  withId(id: string): DraftElement | undefined {
    const original = this.model.resolve(id);
    return this.additions.get(id) ?? (original && this.of(original));
  }

  /** The model's elements with the id of this one, itself included. There are several where the model repeats an id. */
  sharingId({ original }: DraftElement): DraftElement[] {
    const originals = original && this.byId().get(original.id);
    return originals?.map((each) => this.of(each)) ?? [];
  }

  /** The elements that have this name, or had it before the proposal. They may have been deleted. */
  withName(name: string): DraftElement[] {
    const originals = this.model.named(name).map((original) => this.of(original));
    return [...new Set([...originals, ...(this.byNewName.get(foldName(name)) ?? [])])];
  }
}

export function isLiving(element: DraftElement): boolean {
  return element.deletedBy === undefined;
}
