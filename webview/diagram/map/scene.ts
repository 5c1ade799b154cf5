/** What the map draws for a scope: which elements share a box, and which links share a line. */
import { append } from '../../../src/base/collections';
import { count } from '../../../src/base/text';
import { layerTitle } from '../../../src/protocol/diagram';
import type { MapLink } from '../../../src/protocol/systemMap';
import type { Atlas, PlacedElement, Scope } from './atlas';

/** An `outside` node stands for what the open layer or part is linked to in another. */
export type SceneNode = {
  key: string;
  layer: string;
  title: string;
  note: string;
  members: PlacedElement[];
} & ({ kind: 'layer' | 'part' | 'outside'; opens: Scope } | { kind: 'element'; element: PlacedElement });

/** All the links from one node to another. */
export interface SceneEdge {
  from: string;
  to: string;
  weight: number;
  label: string;
  /** That of the first link that has one. */
  mark: MapLink['mark'];
}

export interface Scene {
  /** The scope that was asked for, less whatever the model no longer has. */
  scope: Scope;
  /** What the nodes other than the `outside` ones are. */
  kind: 'layer' | 'part' | 'element';
  nodes: SceneNode[];
  edges: SceneEdge[];
}

const SIGNS = { added: '+', code: '+', deleted: '−', updated: '' };

export function buildScene(atlas: Atlas, { layer: layerId, part: partKey }: Scope): Scene {
  const layer = layerId === undefined ? undefined : atlas.layers.get(layerId);
  if (layerId === undefined || !layer) {
    const nodes = [...atlas.layers].map(([id, { elements }]) =>
      groupNode(atlas, 'layer', id, layerTitle(id), elements, { layer: id }),
    );
    return connect(atlas, {}, 'layer', nodes);
  }
  const part = layer.parts.find(({ key }) => key === partKey);
  if (!part && layer.parts.length > 0) {
    const nodes = layer.parts.map(({ key, title, elements }) =>
      groupNode(atlas, 'part', layerId, title, elements, { layer: layerId, part: key }),
    );
    return connect(atlas, { layer: layerId }, 'part', nodes);
  }
  return connect(
    atlas,
    { layer: layerId, part: part?.key },
    'element',
    (part ?? layer).elements.map(elementNode),
  );
}

export const elementKey = (id: string) => `element:${id}`;
export const groupKey = ({ layer, part }: Scope) => `group:${layer ?? ''}:${part ?? ''}`;

/** A link's predicate, with the sign of what an overlay says of it. */
export function linkLabel({ predicate, mark }: MapLink): string {
  return `${mark ? SIGNS[mark] : ''} ${predicate.replaceAll(/(?<!^x)[-_]/g, ' ')}`.trim();
}

function elementNode(element: PlacedElement): SceneNode {
  const { id, layer, name, type } = element;
  return {
    kind: 'element',
    key: elementKey(id),
    layer,
    title: name,
    note: type,
    members: [element],
    element,
  };
}

function groupNode(
  atlas: Atlas,
  kind: 'layer' | 'part',
  layer: string,
  title: string,
  members: PlacedElement[],
  opens: Scope,
): SceneNode {
  const ids = new Set(members.map(({ id }) => id));
  const within = atlas.links.filter(
    (link) => isModelled(link) && ids.has(link.source) && ids.has(link.target),
  );
  const present = members.filter(({ isAbsent }) => !isAbsent);
  const note = `${count(present.length, 'element')} · ${count(within.length, 'link')} within`;
  return { kind, key: groupKey(opens), layer, title, note, members, opens };
}

export function isModelled({ mark, isProposed }: MapLink): boolean {
  if (isProposed) return mark === 'deleted';
  return mark !== 'code' && mark !== 'deleted';
}

function connect(atlas: Atlas, scope: Scope, kind: Scene['kind'], inside: SceneNode[]): Scene {
  const nodeOf = new Map(inside.flatMap((node) => node.members.map(({ id }) => [id, node] as const)));
  const links = atlas.links.filter(({ source, target }) => nodeOf.has(source) || nodeOf.has(target));
  const outside = outsideNodes(
    atlas,
    scope,
    links.filter(({ source, target }) => nodeOf.has(source) !== nodeOf.has(target)),
    nodeOf,
  );
  for (const node of outside) for (const { id } of node.members) nodeOf.set(id, node);

  const bundles = new Map<string, { from: SceneNode; to: SceneNode; links: MapLink[] }>();
  for (const link of links) {
    const from = nodeOf.get(link.source);
    const to = nodeOf.get(link.target);
    if (!from || !to || from === to) continue;
    const key = `${from.key}\n${to.key}`;
    const bundle = bundles.get(key) ?? { from, to, links: [] };
    bundle.links.push(link);
    bundles.set(key, bundle);
  }
  const edges = [...bundles.values()].map(({ from, to, links: joined }): SceneEdge => ({
    from: from.key,
    to: to.key,
    weight: joined.length,
    label: from.kind === 'element' && to.kind === 'element' ? predicatesLabel(joined) : countsLabel(joined),
    mark: joined.find(({ mark }) => mark)?.mark,
  }));
  return { scope, kind, nodes: [...inside, ...outside], edges };
}

/** One node for each layer that the `crossing` links lead to or come from. */
function outsideNodes(
  atlas: Atlas,
  scope: Scope,
  crossing: MapLink[],
  inside: ReadonlyMap<string, SceneNode>,
): SceneNode[] {
  const endsByLayer = new Map<string, PlacedElement[]>();
  for (const { source, target } of crossing) {
    const end = atlas.elements.get(inside.has(source) ? target : source);
    if (end) append(endsByLayer, end.layer, end);
  }
  return [...atlas.layers.keys()].flatMap((layer): SceneNode[] => {
    const ends = endsByLayer.get(layer);
    if (!ends) return [];
    const title = layer === scope.layer ? `Rest of ${layerTitle(layer)}` : layerTitle(layer);
    const note = count(ends.length, 'link');
    const opens = { layer };
    return [
      { kind: 'outside', key: groupKey(opens), layer, title, note, members: [...new Set(ends)], opens },
    ];
  });
}

function predicatesLabel(links: MapLink[]): string {
  const markedFirst = links.toSorted((a, b) => Number(!a.mark) - Number(!b.mark));
  return [...new Set(markedFirst.map(linkLabel))].join(', ');
}

/** Such as `12 +3 −1`: the links that no overlay marks, those that it adds, and those that it takes away. */
function countsLabel(links: MapLink[]): string {
  return ['', '+', '−']
    .map((sign) => ({ sign, total: links.filter(({ mark }) => (mark ? SIGNS[mark] : '') === sign).length }))
    .filter(({ total }) => total > 0)
    .map(({ sign, total }) => `${sign}${total}`)
    .join(' ');
}
