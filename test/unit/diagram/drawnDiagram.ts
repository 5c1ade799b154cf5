// Lays out a small impact diagram around an element called "hub".
import type { DiagramGraph, DiagramLink, DiagramNode } from '../../../src/protocol/diagram';
import { arrangeColumns } from '../../../webview/diagram/columns';
import { layOut, type Item } from '../../../webview/diagram/layout';

export const measure = (text: string) => text.length * 7;

/** An element, with the one that it hangs from. */
export type Spec = [id: string, layer: string, step: number, inner?: string, predicate?: string];

export function draw(specs: Spec[], { hidden = [] as string[], open = [] as string[], marks = {} } = {}) {
  const all: Spec[] = [['hub', 'api', 0], ...specs];
  const nodes = all.map(([id, layer, step]): DiagramNode => ({
    id,
    name: id,
    layer,
    type: 't',
    description: '',
    step,
    ...marks[id],
  }));
  const links = specs.map(([outer, , step, inner = 'hub', predicate = 'uses']): DiagramLink => ({
    outer,
    inner,
    step,
    predicate,
    outward: step > 0,
  }));
  const graph: DiagramGraph = { nodes, links, layers: [], beyond: 0, capped: false };
  const choices = { hiddenLayers: new Set(hidden), folded: new Map(open.map((key) => [key, false])) };
  const layout = layOut(nodes[0] as DiagramNode, arrangeColumns(graph, choices), measure);
  return { ...layout, item: (key: string) => layout.items.find((item) => item.key === key) as Item };
}

export const crowd = (count: number, layer: string): Spec[] =>
  Array.from({ length: count }, (_, n) => [`${layer}${n}`, layer, -1]);
