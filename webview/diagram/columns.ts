/** Sorts a graph into columns by step and groups by layer, and decides which groups are folded. */
import { count } from '../../src/base/text';
import type { DiagramGraph, DiagramLink, DiagramNode } from '../../src/protocol/diagram';
import type { Staged } from '../../src/protocol/element';

/** The links of a row or a folded group that can share one labelled arrow. */
export interface Bundle {
  label: string;
  /** `none` when the links disagree, or pass through hidden layers. */
  head: 'inward' | 'outward' | 'none';
  indirect: boolean;
  staged?: Staged;
  /** The keys of the nodes at the other end. */
  ends: string[];
  /** The same with one entry for each link. */
  linkEnds: string[];
  /** Present when `label` counts links: the label for that many of them. */
  countedLabel?: (links: number) => string;
}

export interface DiagramRow {
  key: string;
  node: DiagramNode;
  bundles: Bundle[];
}

export interface Group {
  key: string;
  layer: string;
  rows: DiagramRow[];
  folded: boolean;
  /** What is drawn in place of the rows' bundles while the group is folded. */
  bundles: Bundle[];
}

export interface Column {
  step: number;
  /** The elements at this step, with those of hidden layers. */
  total: number;
  groups: Group[];
}

export interface Choices {
  hiddenLayers: ReadonlySet<string>;
  /** The groups that the user folded or opened, by key. The rest fold as space demands. */
  folded: ReadonlyMap<string, boolean>;
}

export const HEADER_HEIGHT = 24;
export const GROUP_GAP = 10;
export const ARROW_PITCH = 17;
/** About what a laptop shows without zooming out. */
const MAX_COLUMN_HEIGHT = 620;
const MAX_BUNDLES = 3;

export const nodeKey = (step: number, id: string) => `${step}:${id}`;
const innerKey = ({ step, inner }: DiagramLink) => nodeKey(step - Math.sign(step), inner);
export const rowHeight = (row: DiagramRow) => Math.max(1, row.bundles.length) * ARROW_PITCH + 5;

export function groupHeight(group: Group): number {
  if (group.folded) return Math.max(2, group.bundles.length) * ARROW_PITCH + 10;
  return HEADER_HEIGHT + group.rows.reduce((sum, row) => sum + rowHeight(row), 0) + 2;
}

export function columnHeight({ groups }: Column): number {
  return groups.reduce((sum, group) => sum + groupHeight(group) + GROUP_GAP, -GROUP_GAP);
}

/** Every column but the middle one, nearest first. A column with nothing to show is left out. */
export function arrangeColumns(graph: DiagramGraph, choices: Choices): Column[] {
  const shown = graph.nodes.filter((node) => node.step === 0 || !choices.hiddenLayers.has(node.layer));
  const bundles = bundlesByNode(graph, new Set(shown.map((node) => nodeKey(node.step, node.id))));
  const outer = shown.filter((node) => node.step !== 0);
  return [...groupBy(outer, (node) => node.step)].map(([step, nodes]) => {
    const groups = [...groupBy(nodes, (node) => node.layer)].map(([layer, members]): Group => {
      const key = `${step}/${layer}`;
      const bundlesOf = (node: DiagramNode) => bundles.get(nodeKey(step, node.id)) ?? [];
      return {
        key,
        layer,
        rows: members.map((node) => ({
          key: nodeKey(step, node.id),
          node,
          bundles: mergeBundles(bundlesOf(node)),
        })),
        folded: false,
        bundles: mergeBundles(members.flatMap(bundlesOf), true),
      };
    });
    const column = { step, groups, total: graph.nodes.filter((node) => node.step === step).length };
    foldToFit(column);
    // After fitting, so that opening one group never folds another.
    for (const group of groups) group.folded = choices.folded.get(group.key) ?? group.folded;
    return column;
  });
}

function foldToFit(column: Column): void {
  for (const group of column.groups.toSorted((a, b) => b.rows.length - a.rows.length)) {
    if (columnHeight(column) <= MAX_COLUMN_HEIGHT || group.rows.length === 1) return;
    group.folded = true;
  }
}

/** What joins each node to shown nodes nearer the middle, bridging those that are hidden. */
function bundlesByNode(graph: DiagramGraph, shown: Set<string>): Map<string, Bundle[]> {
  const linksOf = groupBy(graph.links, (link) => nodeKey(link.step, link.outer));
  const bundles = new Map<string, Bundle[]>();
  for (const node of graph.nodes) {
    const key = nodeKey(node.step, node.id);
    const links = linksOf.get(key) ?? [];
    const direct = links
      .filter((link) => shown.has(innerKey(link)))
      .map((link): Bundle => ({
        label: link.predicate,
        head: link.outward ? 'outward' : 'inward',
        indirect: false,
        staged: link.staged,
        ends: [innerKey(link)],
        linkEnds: [innerKey(link)],
      }));
    const bridge = (): Bundle => {
      const ends = endsOf(links.flatMap((link) => bundles.get(innerKey(link)) ?? []));
      return { label: 'via hidden', head: 'none', indirect: true, ends, linkEnds: ends };
    };
    bundles.set(key, direct.length > 0 || links.length === 0 ? direct : [bridge()]);
  }
  return bundles;
}

/** Joins bundles that look alike. With `counted`, a label says how many it stands for. */
function mergeBundles(bundles: Bundle[], counted = false): Bundle[] {
  const alike = [...groupBy(bundles, (one) => `${one.head} ${one.staged ?? ''} ${one.label}`).values()];
  // Staged links lead, so that they are the last to be merged away.
  alike.sort((a, b) => Number(!a[0].staged) - Number(!b[0].staged) || b.length - a.length);
  const rest = alike.length > MAX_BUNDLES ? alike.splice(MAX_BUNDLES - 1).flat() : [];
  const kept = alike.map((same): Bundle => {
    const { label } = same[0];
    const joined = { ...same[0], ...joinedEnds(same) };
    if (!counted) return joined;
    const countedLabel = (links: number) => (links > 1 ? `${label} ×${links}` : label);
    return { ...joined, label: countedLabel(same.length), countedLabel };
  });
  if (rest.length === 0) return kept;
  const countedLabel = (links: number) => count(links, 'other link');
  return [
    ...kept,
    { label: countedLabel(rest.length), countedLabel, head: 'none', indirect: false, ...joinedEnds(rest) },
  ];
}

function joinedEnds(bundles: Bundle[]): Pick<Bundle, 'ends' | 'linkEnds'> {
  return { ends: endsOf(bundles), linkEnds: bundles.flatMap((one) => one.linkEnds) };
}

const endsOf = (bundles: Bundle[]) => [...new Set(bundles.flatMap((one) => one.ends))];

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
