import { mermaidLabel } from '../../src/base/mermaid';
/** Exports the picture as Mermaid. */
import { layerTitle } from '../../src/protocol/diagram';
import { badgesOf, groupBadge } from './badges';
import type { Item, Layout } from './layout';
import { oneLine } from './text';

/** The picture as it stands, folded groups included, as a Mermaid flowchart. */
export function toMermaid({ items, frames, arrows }: Layout): string {
  // Names are made up here, so that nothing from the model is ever outside quotes.
  const names = new Map(items.map((item, index) => [item.key, `n${index}`]));
  const name = (key: string) => names.get(key) ?? '';
  const node = (item: Item) => `${name(item.key)}[${quote(labelOf(item))}]`;

  const lines = items.filter((item) => item.kind === 'middle').map(node);
  for (const { group } of frames) {
    const keys = new Set(group.folded ? [group.key] : group.rows.map((row) => row.key));
    const members = items.filter((item) => keys.has(item.key)).map(node);
    if (group.folded) lines.push(...members);
    else {
      const title = `subgraph ${name(group.key)}[${quote(layerTitle(group.layer))}]`;
      lines.push(title, ...members.map((member) => `  ${member}`), 'end');
    }
  }
  for (const { owner, targets, head, indirect, label, staged } of arrows) {
    const line = indirect ? '-.-' : head === 'none' ? '---' : '-->';
    for (const { key } of targets) {
      const [from, to] = head === 'outward' ? [key, owner] : [owner, key];
      lines.push(`${name(from)} ${line}|${quote(withMarks(label, staged ? [staged] : []))}| ${name(to)}`);
    }
  }
  return ['flowchart LR', ...[...lines, 'style n0 stroke-width:3px'].map((line) => `  ${line}`), ''].join(
    '\n',
  );
}

function labelOf(item: Item): string {
  if (item.kind !== 'group')
    return withMarks(
      item.node.name,
      badgesOf(item.node).map(({ text }) => text),
    );
  const { layer, rows } = item.group;
  const badge = groupBadge(rows.map(({ node }) => node));
  return withMarks(layerTitle(layer), [String(rows.length), ...(badge ? [badge.text] : [])]);
}

const withMarks = (text: string, marks: string[]) =>
  marks.length > 0 ? `${text} (${marks.join(', ')})` : text;

function quote(text: string): string {
  return mermaidLabel(oneLine(text));
}
