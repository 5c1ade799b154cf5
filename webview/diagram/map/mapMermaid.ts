/** Exports the system map as Mermaid. */
import { flowchart, quote, subgraph, withMarks } from '../mermaidText';
import type { MapLayout, PlacedNode } from './mapLayout';
import { badgeOf, type Marks } from './marks';

/** The nodes and lines that are on screen, with their marks. The `notes` are drawn too, as a comment is not seen. */
export function mapToMermaid({ scene, nodes, lines }: MapLayout, marks: Marks, notes: string[]): string {
  const names = new Map(nodes.map(({ key }, index) => [key, `n${index}`]));
  const nameOf = (key: string) => names.get(key) ?? '';
  const nodeLine = (node: PlacedNode) => {
    const badge = badgeOf(node, marks);
    const details = [...(node.kind === 'element' ? [] : [node.note]), ...(badge ? [badge.label] : [])];
    return `${nameOf(node.key)}[${quote(withMarks(node.title, details))}]`;
  };
  const outside = nodes.filter(({ kind }) => kind === 'outside');
  const note = notes.join(' ').trim();
  return flowchart(scene.kind === 'layer' ? 'TB' : 'LR', [
    ...nodes.filter(({ kind }) => kind !== 'outside').map(nodeLine),
    ...(outside.length > 0 ? subgraph('outside', 'Linked to', outside.map(nodeLine)) : []),
    ...lines.map(
      ({ from, to, label, mark }) =>
        `${nameOf(from)} ${mark ? '-.->' : '-->'}|${quote(label)}| ${nameOf(to)}`,
    ),
    ...nodes.filter((node) => badgeOf(node, marks)).map(({ key }) => `style ${nameOf(key)} stroke-width:3px`),
    ...(note ? [`note[${quote(note)}]`, 'style note fill:none,stroke:none'] : []),
  ]);
}
