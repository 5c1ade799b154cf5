/** The links of a model, resolved and indexed. Nodes are positions in the element list. */
import { at, lazy } from '../../base/collections';
import { isBuiltInLayer, layerPrefix } from '../layers';
import type { Resolver } from '../resolver';
import { writtenIn, type Element, type Link, type Row, type Via } from '../types';

export class Graph {
  readonly links: Link[] = [];
  /** For each link, the node at that end, or -1 where it dangles. */
  readonly sources: number[] = [];
  readonly targets: number[] = [];
  /** For each node, the links that touch it. */
  readonly incident: number[][];
  /** How many elements no link joins to another. */
  readonly unlinked = lazy(
    () =>
      this.elements.filter(
        (element, index) => !this.isLinked(this.resolver.repeats.length > 0 ? this.node(element.id) : index),
      ).length,
  );
  private readonly seen = new Set<number | string>();
  private readonly kinds: Record<Via, Map<string, number>> = { declared: new Map(), inline: new Map() };

  /** `isStaged` says whether a staged element's inline value is new. */
  constructor(
    readonly elements: readonly Element[],
    rows: readonly Row[],
    private readonly resolver: Resolver,
    isStaged: (element: Element, key: string, value: string) => boolean,
  ) {
    this.incident = elements.map(() => []);
    for (const row of rows) this.add(row, 'declared', this.node(row.source), this.node(row.target));

    const layers = new Set(elements.map((element) => element.layer));
    for (const element of elements) {
      if (element.inlineValues.length === 0) continue;
      const source = this.node(element.id);
      for (const { key, value, line } of element.inlineValues) {
        const target = this.node(value);
        if (target === source) continue;
        if (target < 0) {
          const prefix = layerPrefix(value);
          if (prefix === undefined || !(isBuiltInLayer(prefix) || layers.has(prefix))) continue;
        }
        const staged = element.staged && isStaged(element, key, value) ? 'added' : undefined;
        this.add(
          { source: element.id, predicate: key, target: value, file: writtenIn(element), line, staged },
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

  private isLinked(node: number): boolean {
    return at(this.incident, node).some((link) => this.across(link, node) >= 0);
  }

  private add(row: Row, via: Via, from: number, to: number): void {
    const source = from < 0 ? row.source : at(this.elements, from).id;
    const target = to < 0 ? row.target : at(this.elements, to).id;
    const { predicate, file, line } = row;
    const { size } = this.seen;
    if (this.seen.add(this.identity(row, via, from, to)).size === size) return;

    let link: Link = { source, predicate, target, via, file, line };
    if (from < 0 || to < 0) link = { ...link, dangling: to >= 0 ? 'source' : from >= 0 ? 'target' : 'both' };
    if (row.staged) link = { ...link, staged: row.staged };
    const index = this.links.push(link) - 1;
    this.sources.push(from);
    this.targets.push(to);
    if (from >= 0) at(this.incident, from).push(index);
    if (to >= 0 && to !== from) at(this.incident, to).push(index);
  }

  /** A number where one will do, as hashing three joined strings for every link slows the load. */
  private identity(row: Row, via: Via, from: number, to: number): number | string {
    const kinds = this.kinds[via];
    let kind = kinds.get(row.predicate);
    if (kind === undefined) kinds.set(row.predicate, (kind = kinds.size * 2 + (via === 'inline' ? 1 : 0)));
    const count = this.elements.length;
    const packed = (kind * count + from) * count + to;
    if (from >= 0 && to >= 0 && Number.isSafeInteger(packed)) return packed;
    return JSON.stringify([kind, from < 0 ? row.source : from, to < 0 ? row.target : to]);
  }
}
