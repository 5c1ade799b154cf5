/** Breadth-first walks and shortest chains over a model's links. */
import { at } from '../../base/collections';
import type { Model } from '../model';
import type { Element, Link } from '../types';

/** `down` and `up` follow links as written and backwards; the next two go by the dependency rule. */
export type Way = 'down' | 'up' | 'dependents' | 'dependencies' | 'any';

export interface WalkOptions {
  way: Way;
  /** Defaults to no limit. */
  depth?: number;
  links?: 'all' | 'declared';
}

export interface Reached {
  /** The element's position in `model.elements`. */
  node: number;
  element: Element;
  depth: number;
  /** The last link of a shortest way there. */
  link: Link;
}

export interface Walk {
  /** Nearest first, without the starting elements. */
  reached: Reached[];
  /** The positions in `model.elements` of those past the depth limit. */
  beyond: number[];
}

export function walk(model: Model, starts: readonly string[], options: WalkOptions): Walk {
  const { graph } = model;
  const { order, depths, via } = explore(model, starts, options);
  const limit = options.depth ?? Infinity;
  const result: Walk = { reached: [], beyond: [] };
  for (const node of order) {
    const depth = depths[node] ?? 0;
    if (depth > limit) result.beyond.push(node);
    else if (depth > 0)
      result.reached.push({
        node,
        element: at(graph.elements, node),
        depth,
        link: at(graph.links, at(via, node)),
      });
  }
  return result;
}

export interface Chain {
  /** From one end to the other, so one more than `links`. */
  elements: Element[];
  links: Link[];
}

/** There can be exponentially many, so they are counted, and built by number on request. */
export function shortestChains(
  model: Model,
  from: string,
  to: string,
  options: Omit<WalkOptions, 'depth'>,
): { total: number; chain: (index: number) => Chain } {
  const { graph } = model;
  const mayFollow = linkFilter(model, options);
  const end = graph.node(to);
  const { depths } = explore(model, [from], options, end);
  const counts = new Float64Array(depths.length);
  const leadsTo = (link: number, node: number): boolean => {
    const previous = graph.across(link, node);
    return previous >= 0 && at(depths, previous) === at(depths, node) - 1 && mayFollow(link, previous);
  };
  // Only the nodes on a shortest chain are counted. They are found from the end, and counted from the start.
  const onChains = new Set((depths[end] ?? -1) < 0 ? [] : [end]);
  for (const node of onChains) {
    for (const link of at(graph.incident, node))
      if (at(depths, node) > 0 && leadsTo(link, node)) onChains.add(graph.across(link, node));
  }
  for (const node of [...onChains].reverse()) {
    let count = at(depths, node) === 0 ? 1 : 0;
    if (count === 0) {
      for (const link of at(graph.incident, node))
        if (leadsTo(link, node)) count += at(counts, graph.across(link, node));
    }
    counts[node] = Math.min(count, Number.MAX_SAFE_INTEGER);
  }

  const chain = (index: number): Chain => {
    const elements = [at(graph.elements, end)];
    const links: Link[] = [];
    let node = end;
    let rest = index;
    while (at(depths, node) > 0) {
      const choices = at(graph.incident, node).filter((link) => leadsTo(link, node));
      let choice = 0;
      for (; choice < choices.length - 1; choice++) {
        const chainsThrough = at(counts, graph.across(at(choices, choice), node));
        if (rest < chainsThrough) break;
        rest -= chainsThrough;
      }
      links.push(at(graph.links, at(choices, choice)));
      node = graph.across(at(choices, choice), node);
      elements.push(at(graph.elements, node));
    }
    return { elements: elements.reverse(), links: links.reverse() };
  };
  return { total: counts[end] ?? 0, chain };
}

/** The links that a walk may take from one element, dangling ones included. */
export function firstSteps(model: Model, id: string, options: Omit<WalkOptions, 'depth'>): Link[] {
  const { graph } = model;
  const node = graph.node(id);
  const mayFollow = linkFilter(model, options);
  return (graph.incident[node] ?? [])
    .filter((link) => mayFollow(link, node))
    .map((link) => at(graph.links, link));
}

function explore(model: Model, starts: readonly string[], options: WalkOptions, goal = -1) {
  const { graph } = model;
  const mayFollow = linkFilter(model, options);
  const packed = graph.packed();
  const depths = new Int32Array(graph.elements.length).fill(-1);
  const via = new Int32Array(graph.elements.length);
  const order = [...new Set(starts.map((id) => graph.node(id)))].filter((node) => node >= 0);
  for (const node of order) depths[node] = 0;
  // The loop also visits the items that it appends.
  for (const node of order) {
    if (goal >= 0 && depths[goal] !== -1) break;
    const depth = (depths[node] ?? 0) + 1;
    const end = packed.starts[node + 1] ?? 0;
    for (let index = packed.starts[node] ?? 0; index < end; index++) {
      const next = packed.farNodes[index] ?? -1;
      const link = packed.links[index] ?? -1;
      if (next < 0 || depths[next] !== -1 || !mayFollow(link, node)) continue;
      depths[next] = depth;
      via[next] = link;
      order.push(next);
    }
  }
  return { order, depths, via };
}

/** Whether a walk may follow a link from `node`. */
function linkFilter(model: Model, { way, links }: WalkOptions): (link: number, node: number) => boolean {
  const { graph } = model;
  const flips = way === 'dependents' || way === 'dependencies' ? model.targetDepends : undefined;
  const forwards = way === 'down' || way === 'dependencies';
  return (link, node) => {
    if (links === 'declared' && at(graph.links, link).via === 'inline') return false;
    if (way === 'any') return true;
    const startsHere = graph.sources[link] === node;
    const isFlipped = flips?.[link] === 1;
    return isFlipped ? startsHere !== forwards : startsHere === forwards;
  };
}
