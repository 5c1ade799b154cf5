/** One immutable snapshot of a model. Each index is built on first use. */
import type { ElementCard } from '../protocol/element';
import { at, compareText, groupBy, lazy } from '../base/collections';
import { Graph } from './graph/graph';
import { BUILT_IN_LAYERS, layerRank } from './layers';
import { Predicates } from './graph/predicates';
import { project, rewind, type Projection } from './changesets/projection';
import type { SpecPart } from './spec/readSpec';
import { Resolver } from './resolver';
import { nearest } from './search/nearest';
import { SearchIndex, type Hit } from './search/searchIndex';
import { SourceIndex } from './sourceIndex';
import {
  refOf,
  type Annotation,
  type Changeset,
  type Element,
  type Layer,
  type Link,
  type Manifest,
  type Problem,
  type Row,
  type VanishedLayer,
} from './types';

export interface ModelParts {
  manifest: Manifest;
  elements: readonly Element[];
  rows: readonly Row[];
  changesets: readonly Changeset[];
  /** What the active marker holds. */
  marker: string | undefined;
  damagedFiles: readonly string[];
  vanishedLayers: readonly VanishedLayer[];
  annotations: () => readonly Annotation[];
  spec: () => readonly SpecPart[];
  problems: () => readonly Problem[];
}

export class Model {
  readonly name: string;
  readonly description: string;
  readonly specVersion: string | undefined;
  readonly disabledLayers: readonly string[];
  /** By layer, then as in the files. Elements that share an id are all here; the id resolves to the first. */
  readonly elements: readonly Element[];
  readonly changesets: readonly Changeset[];
  /** The files of elements, links and the active changeset that were not read in full. `problems` says why. */
  readonly damagedFiles: readonly string[];
  readonly vanishedLayers: readonly VanishedLayer[];
  readonly manifest: Manifest;
  /** What the active marker holds, even if it is stale. */
  readonly marker: string | undefined;
  /** The changeset that the marker names, if it is staged. */
  readonly activeChangeset: Changeset | undefined;
  /** The changeset applied to this snapshot: none in a base model. */
  readonly applied: Changeset | undefined;
  /** The elements that `applied` deletes. They are not in `elements`. */
  readonly removed: readonly Element[];
  /** For each of `applied`'s changes to an element, the whole element just before it and just after. */
  readonly steps: Projection['steps'];
  /** This model without `applied`; itself if none is applied. */
  readonly base: Model;

  private readonly resolver = lazy(() => new Resolver(this.elements));
  private readonly indexes = {
    projected: lazy((): Model =>
      this.activeChangeset && !this.applied ? this.withChangeset(this.activeChangeset) : this,
    ),
    graph: lazy(
      () =>
        new Graph(
          this.elements,
          this.parts.rows,
          this.resolver(),
          this.manifest.externalModels,
          (element, key, value) =>
            !this.base
              .resolve(element.id)
              ?.inlineValues.some((old) => old.key === key && old.value === value),
        ),
    ),
    predicates: lazy(() => new Predicates(new Map(this.parts.spec().flatMap((part) => part.inverses ?? [])))),
    targetDepends: lazy(() => {
      const { predicates } = this;
      return Uint8Array.from(this.links, (link) => (predicates.targetDepends(link) ? 1 : 0));
    }),
    layers: lazy(() => this.describeLayers()),
    byLayer: lazy(() => groupBy(this.elements, (element) => element.layer)),
    byFile: lazy(() => groupBy(this.elements, (element) => element.file)),
    byName: lazy(() => groupBy(this.elements, (element) => foldName(element.name))),
    sources: lazy(() => new SourceIndex(this.elements)),
    search: lazy(() => new SearchIndex(this.elements, (element) => this.annotationsOf(element))),
    annotations: lazy(() => this.groupAnnotations()),
    problems: lazy(() => [...this.parts.problems(), ...this.repeatedIds(), ...this.strayAnnotations()]),
  };

  constructor(
    private readonly parts: ModelParts,
    projection?: { base: Model; changeset: Changeset } & Projection,
  ) {
    ({
      name: this.name,
      description: this.description,
      specVersion: this.specVersion,
      disabledLayers: this.disabledLayers,
    } = parts.manifest);
    const layers = [...groupBy(parts.elements, (element) => element.layer)];
    this.elements = layers
      .sort(([a], [b]) => layerRank(a) - layerRank(b))
      .flatMap(([, elements]) => elements);
    this.changesets = parts.changesets;
    this.manifest = parts.manifest;
    this.vanishedLayers = parts.vanishedLayers;
    this.marker = parts.marker;
    this.damagedFiles = parts.damagedFiles;
    this.activeChangeset = parts.changesets.find(
      ({ id, status }) => id === parts.marker && status === 'staged',
    );
    this.applied = projection?.changeset;
    this.steps = projection?.steps ?? new Map();
    this.removed = projection?.removed ?? [];
    this.base = projection?.base ?? this;
  }

  /** This model with the active changeset applied; itself if there is none. */
  get projected(): Model {
    return this.indexes.projected();
  }

  /** The declared links as they are written, with every repeat. */
  get rows(): readonly Row[] {
    return this.parts.rows;
  }

  /** Distinct links, declared and then inline, dangling ones included. */
  get links(): readonly Link[] {
    return this.graph.links;
  }

  /** The first fault of each of `damagedFiles`. */
  get damage(): Problem[] {
    return this.damagedFiles.flatMap(
      (damaged) =>
        this.problems.find(
          ({ file, kind }) => file === damaged && (kind === 'unreadable' || kind === 'invalid'),
        ) ?? [],
    );
  }

  /** Faults met while reading. The `check` query adds dangling links and lost source files. */
  get problems(): readonly Problem[] {
    return this.indexes.problems();
  }

  /** Every layer of the model's spec, empty ones included, top to bottom. */
  get layers(): readonly Layer[] {
    return this.indexes.layers();
  }

  get predicates(): Predicates {
    return this.indexes.predicates();
  }

  get sourceIndex(): SourceIndex {
    return this.indexes.sources();
  }

  /** For `walk.ts`. */
  get graph(): Graph {
    return this.indexes.graph();
  }

  /** For `walk.ts`: the dependency rule's answer for each of `links`. */
  get targetDepends(): Uint8Array {
    return this.indexes.targetDepends();
  }

  /** Takes an id, a UUID, or an id in another letter case or with another spelling of its layer. */
  resolve(text: string): Element | undefined {
    return this.resolver().resolve(text);
  }

  /** The elements with this name, whatever its case. */
  named(name: string): readonly Element[] {
    return this.indexes.byName().get(foldName(name)) ?? [];
  }

  /** The elements whose id or name is most like some text that names none, best first. */
  nearest(text: string, limit = 5): Element[] {
    return nearest(this.elements, text, limit);
  }

  inLayer(layer: string): readonly Element[] {
    return this.indexes.byLayer().get(layer) ?? [];
  }

  /** The elements that a model file defines. `file` is relative to the root. */
  definedIn(file: string): readonly Element[] {
    return this.indexes.byFile().get(file) ?? [];
  }

  /** Oldest first. */
  annotationsOf({ id }: Element): readonly Annotation[] {
    return this.indexes.annotations().get(id) ?? [];
  }

  /** The links with this element at either end. */
  linksOf(id: string): Link[] {
    const { graph } = this;
    return (graph.incident[graph.node(id)] ?? []).map((link) => at(graph.links, link));
  }

  outgoing(id: string): Link[] {
    const own = this.resolve(id)?.id;
    return this.linksOf(id).filter((link) => link.source === own);
  }

  incoming(id: string): Link[] {
    const own = this.resolve(id)?.id;
    return this.linksOf(id).filter((link) => link.target === own);
  }

  card(element: Element): ElementCard {
    const incoming = this.incoming(element.id).length;
    const outgoing = this.outgoing(element.id).length;
    return { ...refOf(element), description: element.description, incoming, outgoing };
  }

  /** Every match, best first. Several phrasings of one question rank together. */
  search(phrasings: string | readonly string[]): Hit[] {
    return this.indexes.search().search(typeof phrasings === 'string' ? [phrasings] : phrasings);
  }

  /** The base model with any changeset applied, active or not. */
  withChangeset(changeset: Changeset): Model {
    const { base } = this;
    const projection = project({ elements: base.elements, rows: base.parts.rows }, changeset.changes());
    const { elements, rows } = projection;
    return new Model({ ...base.parts, elements, rows }, { ...projection, base, changeset });
  }

  /**
   * The model as a changeset leaves it; its `base` is the model as the changeset found it. That is today's base only for
   * a staged changeset. For any other, what it touches is first put back as its changes record it.
   */
  replay(changeset: Changeset): Model {
    const { base } = this;
    if (changeset === this.activeChangeset) return base.projected;
    if (changeset.status === 'staged') return base.withChangeset(changeset);
    const former = rewind({ elements: base.elements, rows: base.parts.rows }, changeset.changes());
    return new Model({ ...base.parts, ...former }).withChangeset(changeset);
  }

  private groupAnnotations(): Map<string | undefined, Annotation[]> {
    const oldestFirst = this.parts
      .annotations()
      .toSorted((a, b) => compareText(a.createdAt ?? '', b.createdAt ?? ''));
    return groupBy(
      oldestFirst,
      ({ elementId }) => (this.resolve(elementId) ?? this.base.resolve(elementId))?.id,
    );
  }

  /** This model with links seen in the code beside its own, to be walked. It is never saved or compared. */
  withCodeLinks(links: readonly Row[]): Model {
    const { base, applied: changeset, elements, removed, steps } = this;
    const rows = [...this.parts.rows, ...links.map((link): Row => ({ ...link, via: 'code' }))];
    return new Model(
      { ...this.parts, rows },
      changeset && { base, changeset, elements, rows, removed, steps },
    );
  }

  /** The base model, in which the elements that this one's changeset deletes are marked as deleted. */
  baseWithDeletionsMarked(): Model {
    const { base } = this;
    const removed = new Map(this.removed.map((element) => [element.id, element]));
    const elements = base.elements.map((element) => removed.get(element.id) ?? element);
    return new Model({ ...base.parts, elements });
  }

  private describeLayers(): Layer[] {
    const installed = new Map(
      this.parts.spec().flatMap(({ layer }) => (layer ? [[layer.id, layer] as const] : [])),
    );
    const present = new Set([
      ...this.indexes.byLayer().keys(),
      ...this.parts.manifest.layers,
      ...installed.keys(),
    ]);
    const [major = 0, minor = 0] = (this.specVersion ?? '').split('.').map(Number);
    const expected = BUILT_IN_LAYERS.map(({ id }) => id).filter(
      (id) => id !== 'product' || present.has(id) || major > 0 || minor >= 9,
    );
    return [...new Set([...expected, ...present])].filter(Boolean).map((id) => {
      const sources = [installed.get(id), BUILT_IN_LAYERS.find((layer) => layer.id === id)];
      const best = (key: keyof Layer) => sources.map((layer) => layer?.[key]).find(Boolean);
      return {
        id,
        title: best('title') ?? id,
        purpose: best('purpose') ?? '',
        standard: best('standard') ?? '',
      };
    });
  }

  /** An annotation may be on an element that only a staged changeset has so far. */
  private strayAnnotations(): Problem[] {
    const unplaced = this.indexes.annotations().get(undefined) ?? [];
    if (unplaced.length === 0) return [];
    const changes = this.changesets
      .filter(({ status }) => status === 'staged')
      .flatMap((each) => each.changes());
    const staged = new Resolver(changes.flatMap((change) => ('row' in change ? [] : (change.after ?? []))));
    return unplaced
      .filter(({ elementId }) => !staged.resolve(elementId))
      .map(({ file, line, elementId }) => ({
        kind: 'invalid',
        file,
        line,
        message: `This annotation is on "${elementId}", which is no element's id, so it is shown nowhere. Correct its elementId, or remove it.`,
      }));
  }

  private repeatedIds(): Problem[] {
    return this.resolver().repeats.map(({ element: { file, line }, first, name }) => ({
      kind: 'duplicate-id',
      file,
      line,
      message: `The id ${name} is already used at ${first.file}:${first.line}, and links go there. Give one of them another id.`,
    }));
  }
}

/** The form in which two spellings of one name are equal. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}
