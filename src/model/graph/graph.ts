/** The links of a model, resolved and indexed. Nodes are positions in the element list. */
import { at, lazy } from '../../base/collections';
import { isBuiltInLayer, layerPrefix } from '../layers';
import type { Resolver } from '../resolver';
import { writtenIn, type Element, type Link, type Row, type Via } from '../types';

/** The `@model/` before the id of another model's element. */
const QUALIFIER = /^@([\w-]+)\//;
const ID_WITH_QUERY = /^([^\s.?#]+\.[^\s?#]+)([?#]\S*)$/;

const VIAS: readonly Via[] = ['declared', 'inline', 'code'];

export class Graph {
  readonly links: Link[] = [];
  /** For each link, the node at that end, or -1 where it dangles. */
  readonly sources: number[] = [];
  readonly targets: number[] = [];
  /** For each node, the links that touch it. */
  readonly incident: number[][];
  /** `incident` end to end, with each link's far node. A node's part begins at `starts[node]`. It is faster to walk. */
  readonly packed = lazy(() => {
    const starts = new Int32Array(this.incident.length + 1);
    const links = new Int32Array(this.links.length * 2);
    const farNodes = new Int32Array(links.length);
    let size = 0;
    this.incident.forEach((incident, node) => {
      for (const link of incident) {
        links[size] = link;
        farNodes[size] = this.across(link, node);
        size += 1;
      }
      starts[node + 1] = size;
    });
    return { starts, links, farNodes };
  });
  /** How many elements no link joins to another. */
  readonly unlinked = lazy(
    () =>
      this.elements.filter(
        (element, index) => !this.isLinked(this.resolver.repeats.length > 0 ? this.node(element.id) : index),
      ).length,
  );
  private readonly seen = new Set<number | string>();
  private readonly kinds: Record<Via, Map<string, number>> = {
    declared: new Map(),
    inline: new Map(),
    code: new Map(),
  };

  /** `isStaged` says whether a staged element's inline value is new. */
  constructor(
    readonly elements: readonly Element[],
    rows: readonly Row[],
    private readonly resolver: Resolver,
    private readonly externalModels: readonly string[],
    isStaged: (element: Element, key: string, value: string) => boolean,
  ) {
    this.incident = elements.map(() => []);
    for (const row of rows)
      this.add(row, row.via ?? 'declared', this.node(row.source), this.node(row.target));

    const layers = new Set(elements.map((element) => element.layer));
    for (const element of elements) {
      if (element.inlineValues.length === 0) continue;
      const source = this.node(element.id);
      for (const { key, value, line, isLink } of element.inlineValues) {
        const { target, query } = this.inlineTarget(value);
        if (target === source || (target < 0 && !isLink && !looksLikeId(value, layers))) continue;
        const staged = element.staged && isStaged(element, key, value) ? 'added' : undefined;
        this.add(
          {
            source: element.id,
            predicate: key,
            target: value,
            file: writtenIn(element),
            line,
            staged,
            query,
          },
          'inline',
          source,
          target,
        );
      }
    }
    this.seen.clear();
  }

  /** Elements that share an id share a node. */
  node(text: string): number {
    const index = this.resolver.indexOf(text);
    return index < 0 || this.resolver.repeats.length === 0
      ? index
      : this.resolver.indexOf(at(this.elements, index).id);
  }

  /** The node at the far end of a link; -1 if that end dangles. */
  across(link: number, node: number): number {
    const source = this.sources[link];
    return (source === node ? this.targets[link] : source) ?? -1;
  }

  /** Any string may be one, so a bare word counts only in its exact letter case. A query or fragment may follow an id. */
  private inlineTarget(value: string): { target: number; query?: string } {
    const node = this.node(value);
    if (node >= 0) {
      const { id, uuid } = at(this.elements, node);
      const isExact = id.normalize() === value.normalize() || uuid?.toLowerCase() === value.toLowerCase();
      return { target: isExact || value.includes('.') ? node : -1 };
    }
    const [, id, query] = ID_WITH_QUERY.exec(value) ?? [];
    const target = id === undefined ? -1 : this.node(id);
    return target < 0 ? { target } : { target, query };
  }

  private isExternal(end: string): boolean {
    const model = QUALIFIER.exec(end)?.[1];
    return model !== undefined && this.externalModels.includes(model.toLowerCase());
  }

  private isLinked(node: number): boolean {
    return at(this.incident, node).some(
      (link) => this.across(link, node) >= 0 || at(this.links, link).external,
    );
  }

  private add(row: Row & Pick<Link, 'query'>, via: Via, from: number, to: number): void {
    const source = from < 0 ? row.source : at(this.elements, from).id;
    const target = to < 0 ? row.target : at(this.elements, to).id;
    const { predicate, file, line } = row;
    const identity = this.identity(row, via, from, to);
    if (this.seen.has(identity)) return;
    this.seen.add(identity);

    let link: Link = { source, predicate, target, via, file, line };
    if (from < 0 || to < 0) {
      const isSourceExternal = from < 0 && this.isExternal(source);
      const isTargetExternal = to < 0 && this.isExternal(target);
      const dangling = whichEnds(from < 0 && !isSourceExternal, to < 0 && !isTargetExternal);
      const external = whichEnds(isSourceExternal, isTargetExternal);
      link = { ...link, ...(dangling && { dangling }), ...(external && { external }) };
    }
    if (row.query) link = { ...link, query: row.query };
    if (row.staged) link = { ...link, staged: row.staged };
    const index = this.links.push(link) - 1;
    this.sources.push(from);
    this.targets.push(to);
    if (from >= 0) at(this.incident, from).push(index);
    if (to >= 0 && to !== from) at(this.incident, to).push(index);
  }

  /** The key is a number where possible, as hashing three joined strings for every link slows the load. */
  private identity(row: Row & Pick<Link, 'query'>, via: Via, from: number, to: number): number | string {
    const kinds = this.kinds[via];
    const predicate = via === 'declared' ? row.predicate.toLowerCase() : row.predicate;
    const kind = kinds.get(predicate) ?? kinds.size * VIAS.length + VIAS.indexOf(via);
    kinds.set(predicate, kind);
    const count = this.elements.length;
    const packed = (kind * count + from) * count + to;
    if (from >= 0 && to >= 0 && !row.query && Number.isSafeInteger(packed)) return packed;
    return JSON.stringify([kind, from < 0 ? row.source : from, to < 0 ? row.target : to, row.query]);
  }
}

/** `layers` are those of the model, which may be more than DR's. */
function looksLikeId(value: string, layers: ReadonlySet<string>): boolean {
  const prefix = layerPrefix(value.startsWith('@') ? value.replace(QUALIFIER, '') : value);
  return prefix !== undefined && (isBuiltInLayer(prefix) || layers.has(prefix));
}

function whichEnds(isSource: boolean, isTarget: boolean): Link['dangling'] {
  if (isSource) return isTarget ? 'both' : 'source';
  return isTarget ? 'target' : undefined;
}
