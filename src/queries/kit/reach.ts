/** The result that `trace` and `impact` share, and the warnings for a model with few links. */
import { countBy, groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import { firstSteps, walk, type Reached, type Walk, type Way } from '../../model/graph/walk';
import type { ElementRef } from '../../protocol/element';
import { pageOf, pageText, type Page } from '../render/page';
import { count, indent, some, tally } from '../../base/text';
import { byLayer, endMarks, linkText } from '../render/modelText';

const MAX_LINKS_SHOWN = 5;
/** From this share of unlinked elements on, a missing link proves little. */
const THIN_MODEL_SHARE = 0.2;

/** `up` towards what points at the start or depends on it, `down` the other way; `both` in a cycle. */
type Direction = 'up' | 'down' | 'both';

export interface ReachItem extends ElementRef {
  depth: number;
  direction: Direction;
  /** The link that reached it. */
  link: Link;
  /** Further links that join it directly to the start. */
  otherLinks?: Link[];
}

export interface Reach extends Page<ReachItem> {
  element: ElementRef;
  depth: number | 'all';
  links: 'all' | 'declared';
  /** All `total` items, by layer. */
  byLayer: Record<string, number>;
  /** How many more lie past the depth limit. */
  beyond: number;
  /** Links from the start that lead to no element. */
  dangling: Link[];
  /** Links from the start that lead into another model, where the walk does not go. */
  external: Link[];
  /** How many links the start has, in any direction and of either kind. */
  ownLinks: number;
  coverage: Coverage;
}

/** How much of the model is linked at all. */
export interface Coverage {
  elements: number;
  unlinked: number;
}

interface ReachInput {
  depth: number | 'all';
  links: 'all' | 'declared';
  limit: number;
  offset: number;
}

export function reach(
  model: Model,
  start: Element,
  ways: readonly Way[],
  { depth, links, ...paging }: ReachInput,
): Reach {
  const { graph } = model;
  const walks = ways.map((way) => ({
    way,
    ...walk(model, [start.id], { way, links, depth: depth === 'all' ? undefined : depth }),
  }));
  // Both are indexed by node.
  const nearest = new Array<Reached | undefined>(model.elements.length);
  const directions = new Array<Direction | undefined>(model.elements.length);
  for (const { way, reached } of walks) {
    const direction = way === 'down' ? 'down' : 'up';
    for (const found of reached) {
      directions[found.node] = directions[found.node] === undefined ? direction : 'both';
      if (found.depth < (nearest[found.node]?.depth ?? Infinity)) nearest[found.node] = found;
    }
  }
  // Nodes are in layer order, so this is by depth and then by layer.
  const inLayerOrder = nearest.filter((found) => found !== undefined);
  const all = [...groupBy(inLayerOrder, (found) => found.depth)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, level]) => level);
  const startLinks = [...new Set(ways.flatMap((way) => firstSteps(model, start.id, { way, links })))];
  const directLinks = groupBy(startLinks, (link) => (link.source === start.id ? link.target : link.source));

  return {
    element: refOf(start),
    depth,
    links,
    ...pageOf(all, paging, ({ node, element, depth, link }): ReachItem => {
      const direction = directions[node] ?? 'both';
      const otherLinks = directLinks.get(element.id)?.filter((other) => other !== link) ?? [];
      return { ...refOf(element), depth, direction, link, ...(otherLinks.length > 0 && { otherLinks }) };
    }),
    byLayer: countBy(inLayerOrder, ({ element }) => element.layer),
    beyond: countBeyond(model, walks),
    dangling: startLinks.filter((link) => link.dangling),
    external: startLinks.filter((link) => link.external),
    ownLinks: graph.incident[graph.node(start.id)]?.length ?? 0,
    coverage: coverageOf(model),
  };
}

/** How many elements lie past the limit of one walk, and within that of none. */
function countBeyond({ elements }: Model, walks: readonly Walk[]): number {
  const isSeen = new Uint8Array(elements.length);
  for (const { node } of walks.flatMap(({ reached }) => reached)) isSeen[node] = 1;
  let total = 0;
  for (const { beyond } of walks) {
    for (const node of beyond) {
      if (!isSeen[node]) total += 1;
      isSeen[node] = 1;
    }
  }
  return total;
}

export function coverageOf({ elements, graph }: Model): Coverage {
  return { elements: elements.length, unlinked: graph.unlinked() };
}

/** Whether so little is linked that a missing link proves little. */
export function isThin({ elements, unlinked }: Coverage): boolean {
  return unlinked > 0 && unlinked / elements >= THIN_MODEL_SHARE;
}

export function thinModelNote({ elements, unlinked }: Coverage): string[] {
  if (!isThin({ elements, unlinked })) return [];
  return [
    `Thin data: ${unlinked} of this model's ${count(elements, 'element')} have no links, so a missing link may only be unmodelled.`,
  ];
}

export const NO_LINKS =
  'No links are modelled for this element. That is missing data, and no evidence that nothing depends on it; check its source code.';

/** `emptyText` says what an empty result means for an element that does have links. `sections` follow the items. */
export function reachText(
  data: Reach,
  heading: string,
  emptyText: string,
  sections: readonly string[] = [],
): string {
  const limit = data.depth === 'all' ? 'at any depth' : `within ${count(data.depth, 'link')}`;
  const scope = data.links === 'declared' ? ', by declared links only' : '';
  const summary =
    data.total > 0
      ? `${count(data.total, 'element')} ${limit}${scope} (${tally(data.byLayer)}).`
      : `${emptyText}${scope}, though it has ${count(data.ownLinks, 'link')}; find shows them.`;
  return pageText(data, (items) => [
    heading,
    data.ownLinks === 0 ? NO_LINKS : summary,
    ...byLayer(items, reachLines),
    ...(data.dangling.length > 0
      ? [
          'Links that lead to no element:',
          ...indent([some(data.dangling.map(linkText), MAX_LINKS_SHOWN, '\n  ')]),
        ]
      : []),
    ...(data.external.length > 0
      ? [
          'Links to other models, which are not followed:',
          ...indent([some(data.external.map(linkText), MAX_LINKS_SHOWN, '\n  ')]),
        ]
      : []),
    ...(data.beyond > 0
      ? [
          `${data.beyond} more ${data.beyond === 1 ? 'lies' : 'lie'} beyond depth ${data.depth}; raise depth, or use "all".`,
        ]
      : []),
    ...sections,
    ...thinModelNote(data.coverage),
  ]);
}

export function reachLines(item: ElementRef & Pick<ReachItem, 'depth' | 'link' | 'otherLinks'>): string[] {
  const others = item.otherLinks ?? [];
  const markOf = (link: Link) => endMarks(item, item.id === link.source ? 'source' : 'target');
  return [
    ...[item.link, ...others.slice(0, MAX_LINKS_SHOWN)].map(
      (link) => `[${item.depth}] ${linkText(link)}${markOf(link)}`,
    ),
    ...(others.length > MAX_LINKS_SHOWN
      ? [`and ${others.length - MAX_LINKS_SHOWN} more links between these two`]
      : []),
  ];
}
