/** Results as Mermaid flowcharts. Nodes get made-up names, so that nothing from the model is ever outside quotes. */
import { groupBy } from '../../base/collections';
import { mermaidLabel } from '../../base/mermaid';
import { clip, count } from '../../base/text';
import { layerRank } from '../../model/layers';
import type { UsedLink } from '../../model/spec/usage';
import type { Link } from '../../model/types';
import { layerTitle } from '../../protocol/diagram';
import type { ElementRef } from '../../protocol/element';
import type { Reach } from '../kit/reach';
import type { Page } from '../render/page';
import type { FormatContext } from './formats';

interface Chains extends Page<{ elements: ElementRef[]; links: readonly Link[] }> {
  from: ElementRef;
  to: ElementRef;
}

interface Layers {
  layers: readonly { id: string; elements: number }[];
  triples: readonly UsedLink[];
}

export function reachMermaid(data: Reach, { notes }: FormatContext): string {
  const links = data.items.flatMap(({ link, otherLinks = [] }) => [link, ...otherLinks]);
  return elementChart([data.element], data.items, links, [
    ...(data.ownLinks === 0 ? ['No links are modelled for this element.'] : []),
    ...pageNote(data, 'elements'),
    ...(data.beyond > 0 ? [`${data.beyond} more lie beyond depth ${data.depth}.`] : []),
    ...notes,
  ]);
}

export function pathMermaid(data: Chains, { notes }: FormatContext): string {
  return elementChart(
    [data.from, data.to],
    data.items.flatMap(({ elements }) => elements),
    data.items.flatMap(({ links }) => links),
    [
      ...(data.total === 0 ? ['No chain of links joins these two.'] : []),
      ...pageNote(data, 'chains'),
      ...notes,
    ],
  );
}

/** A node for each layer that has elements, and an arrow that counts the links from one to another. */
export function layersMermaid({ layers, triples }: Layers, { notes }: FormatContext): string {
  const filled = layers.filter(({ elements }) => elements > 0);
  const nodeOf = (type: string) => `n${filled.findIndex(({ id }) => type.startsWith(`${id}.`))}`;
  const between = triples.filter(({ source, target }) => nodeOf(source) !== nodeOf(target));
  const arrows = [...groupBy(between, ({ source, target }) => `${nodeOf(source)} ${nodeOf(target)}`)].map(
    ([ends, group]) => {
      const total = group.reduce((sum, triple) => sum + triple.count, 0);
      return ends.replace(' ', ` -->|${label(count(total, 'link'))}| `);
    },
  );
  const nodes = filled.map(
    ({ id, elements }, index) => `n${index}[${label(`${layerTitle(id)} (${elements})`)}]`,
  );
  return flowchart(
    'BT',
    [...nodes, ...arrows],
    filled.length === 0 ? ['The model has no elements.', ...notes] : notes,
  );
}

function elementChart(
  starts: readonly ElementRef[],
  others: readonly ElementRef[],
  links: readonly Link[],
  notes: readonly string[],
): string {
  const elements = new Map([...starts, ...others].map((element) => [element.id, element]));
  const ids = new Set([...elements.keys(), ...links.flatMap(({ source, target }) => [source, target])]);
  const nodes = new Map([...ids].map((id, index) => [id, `n${index}`]));
  const node = (id: string) => nodes.get(id) ?? '';
  const frames = [...groupBy(elements.values(), ({ layer }) => layer)]
    .sort(([a], [b]) => layerRank(a) - layerRank(b))
    .flatMap(([layer, members], index) => [
      `subgraph layer${index}[${label(layerTitle(layer))}]`,
      ...members.map(
        ({ id, name, staged }) => `  ${node(id)}[${label(staged ? `${name} (${staged})` : name)}]`,
      ),
      'end',
    ]);
  // A later page has links to elements of an earlier one.
  const outside = [...ids].filter((id) => !elements.has(id)).map((id) => `${node(id)}[${label(id)}]`);
  const arrows = links.map(({ source, predicate, target, via }) => {
    const isModelled = via === 'declared' || via === 'inline';
    return `${node(source)} ${isModelled ? '-->' : '-.->'}|${label(isModelled ? predicate : `${predicate} (in code)`)}| ${node(target)}`;
  });
  const marks = starts.map(({ id }) => `style ${node(id)} stroke-width:3px`);
  return flowchart('LR', [...frames, ...outside, ...new Set([...arrows, ...marks])], notes);
}

/** Notes are drawn, as a comment would not be seen. */
function flowchart(direction: 'LR' | 'BT', lines: readonly string[], notes: readonly string[]): string {
  const noteLines =
    notes.length === 0 ? [] : [`note[${label(notes.join(' '), 600)}]`, 'style note fill:none,stroke:none'];
  return [`flowchart ${direction}`, ...[...lines, ...noteLines].map((line) => `  ${line}`)].join('\n');
}

function pageNote({ total, items }: Page<unknown>, noun: string): string[] {
  return items.length < total ? [`Showing ${items.length} of ${total} ${noun}.`] : [];
}

function label(text: string, length = 120): string {
  return mermaidLabel(clip(text, length));
}
