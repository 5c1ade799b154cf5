/** The elements and links that the diagram draws for a view. */
import { at } from '../../base/collections';
import { layerRank } from '../../model/layers';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import { firstSteps, shortestChains, walk, type Way } from '../../model/graph/walk';
import type { DiagramGraph, DiagramLink, DiagramNode, DiagramView } from '../../protocol/diagram';
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import { elementNamed } from './elements';

const MAX_ON_A_SIDE = 1500;
const MAX_CHAINS = 50;
const MAX_DESCRIPTION_LENGTH = 400;

const WAYS = {
  impact: { up: 'dependents', down: 'dependencies' },
  trace: { up: 'up', down: 'down' },
} as const;

export function diagram({ model }: ModelContext, view: DiagramView): DiagramGraph {
  const middle = elementNamed(model, view.id);
  const drawing = new Drawing();
  if (middle) {
    drawing.addNode(middle, 0);
    if (view.mode === 'path') drawChains(drawing, model, middle, view);
    else {
      if (view.direction !== 'down') drawSide(drawing, model, middle, view, WAYS[view.mode].up, -1);
      if (view.direction !== 'up') drawSide(drawing, model, middle, view, WAYS[view.mode].down, 1);
    }
  }
  return drawing.finish();
}

function drawSide(
  drawing: Drawing,
  model: Model,
  middle: Element,
  view: DiagramView,
  way: Way,
  side: number,
) {
  const limit = view.depth === 'all' ? Infinity : view.depth;
  const options = { way, links: view.links };
  const { reached, beyond } = walk(model, [middle.id], { ...options, depth: limit });
  const kept = reached.slice(0, MAX_ON_A_SIDE);
  drawing.leaveOut([
    ...beyond.map((node) => at(model.elements, node)),
    ...reached.slice(kept.length).map(({ element }) => element),
  ]);
  drawing.capped ||= kept.length < reached.length;
  for (const { element, depth } of kept) drawing.addNode(element, side * depth);

  for (const { element, depth } of [{ element: middle, depth: 0 }, ...kept]) {
    if (depth >= limit) break;
    const step = side * (depth + 1);
    const links = firstSteps(model, element.id, options);
    for (const link of links) drawing.addLink(element.id, link, step);
    if (!model.applied) continue;
    // What the changeset cuts off is drawn too, as an end that the walk does not go on from.
    const remaining = new Set(links.map(linkKey));
    for (const link of firstSteps(model.base, element.id, options)) {
      if (link.dangling || link.external || remaining.has(linkKey(link))) continue;
      const end = elementNamed(model, farEnd(link, element.id));
      if (end && end.id !== middle.id) drawing.addNode(end, step);
      drawing.addLink(element.id, { ...link, staged: 'deleted' }, step);
    }
  }
}

function drawChains(drawing: Drawing, model: Model, from: Element, view: DiagramView): void {
  const to = model.resolve(view.to ?? '');
  if (!to) return;
  const way = view.direction === 'both' ? 'any' : view.direction;
  const { total, chain } = shortestChains(model, from.id, to.id, { way, links: view.links });
  drawing.capped = total > MAX_CHAINS;
  for (let index = 0; index < Math.min(total, MAX_CHAINS); index++) {
    const { elements, links } = chain(index);
    elements.forEach((element, step) => drawing.addNode(element, step));
    links.forEach((link, step) => drawing.addLink(elements[step]?.id ?? '', link, step + 1));
  }
}

class Drawing {
  capped = false;
  private readonly nodes = new Map<string, DiagramNode>();
  private readonly links = new Map<string, DiagramLink>();
  private readonly leftOut = new Set<string>();

  addNode(element: Element, step: number): void {
    const description = clip(element.description, MAX_DESCRIPTION_LENGTH);
    this.nodes.set(`${step} ${element.id}`, { ...refOf(element), description, step });
  }

  /** Draws a link if its far end was added at `step`. */
  addLink(inner: string, link: Link, step: number): void {
    const outer = farEnd(link, inner);
    if (!this.nodes.has(`${step} ${outer}`)) return;
    const { predicate, staged } = link;
    const drawn = { step, inner, outer, predicate, staged, outward: link.source === inner };
    this.links.set(`${step} ${linkKey(link)}`, drawn);
  }

  leaveOut(elements: Element[]): void {
    for (const { id } of elements) this.leftOut.add(id);
  }

  finish(): DiagramGraph {
    const byLayer = (a: string, b: string) => layerRank(a) - layerRank(b);
    const nodes = [...this.nodes.values()];
    nodes.sort((a, b) => Math.abs(a.step) - Math.abs(b.step) || byLayer(a.layer, b.layer));
    for (const { id } of nodes) this.leftOut.delete(id);
    const layers = [...new Set(nodes.map((node) => node.layer))].sort(byLayer);
    return { nodes, links: [...this.links.values()], layers, beyond: this.leftOut.size, capped: this.capped };
  }
}

const farEnd = (link: Link, near: string) => (link.source === near ? link.target : link.source);
const linkKey = ({ source, predicate, target }: Link) => `${source}\n${predicate}\n${target}`;
