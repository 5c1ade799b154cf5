/** The map's lines, and those of one node drawn over them. */
import { boxOf, centreOf } from '../geometry';
import { measure, shortenToFit } from '../measure';
import { arrowHead, boxAround, LABEL_HEIGHT, type Line, type MapLayout, type PlacedNode } from './mapLayout';
import type { SceneEdge } from './scene';
import { tracedNode } from './state';

/** All the labels come after all the paths, so that no line strikes one through. */
export function Lines({ lines, hasLabels = true }: { lines: Line[]; hasLabels?: boolean }) {
  const attributes = ({ layer, mark }: Line) => ({ class: 'line', 'data-layer': layer, 'data-tone': mark });
  return (
    <>
      {lines.map((line, index) => (
        <g key={index} {...attributes(line)}>
          <path class="wire" d={line.path} stroke-width={line.thickness} />
          {line.head && <path class="tip" d={line.head} />}
        </g>
      ))}
      {(hasLabels ? lines : []).map((line, index) => (
        <g key={`label ${index}`} {...attributes(line)}>
          <rect rx={4} {...boxOf(line.textBox)} />
          <text x={centreOf(line.textBox).x} y={line.textBox.y + 11}>
            {line.text}
          </text>
        </g>
      ))}
    </>
  );
}

/** The links of the node under the pointer or the focus, and a ring round what they join it to. */
export function TracedLines({ layout: { nodes, lines, latentEdges } }: { layout: MapLayout }) {
  const traced = tracedNode.value;
  if (!traced) return null;
  const touches = ({ from, to }: SceneEdge) => from === traced.key || to === traced.key;
  const nodeOf = new Map(nodes.map((node) => [node.key, node]));
  const direct = latentEdges.filter(touches).flatMap((edge) => {
    const from = nodeOf.get(edge.from);
    const to = nodeOf.get(edge.to);
    return from && to ? [directLine(edge, from, to)] : [];
  });
  const drawn = lines.filter(touches);
  const ends = new Set([...drawn, ...direct].flatMap(({ from, to }) => [from, to]));
  return (
    <g class="highlight" aria-hidden="true">
      {nodes
        .filter(({ key }) => ends.has(key) && key !== traced.key)
        .map((node) => (
          <rect key={node.key} class="ring" rx={6} {...boxOf(node, 1)} />
        ))}
      {/* A line to each element of a linked layer would bury them, and their rings say as much. */}
      <Lines lines={traced.kind === 'outside' ? drawn : [...drawn, ...direct]} />
    </g>
  );
}

/** A line that the layout made no room for. One back the other way runs beside it. */
function directLine(edge: SceneEdge, from: PlacedNode, to: PlacedNode): Line {
  const isDownward = to.y > from.y;
  const isLevel = to.y === from.y;
  const shift = isDownward || (isLevel && to.x > from.x) ? -14 : 14;
  const start = { x: centreOf(from).x + shift, y: isDownward ? from.y + from.height : from.y };
  const end = { x: centreOf(to).x + shift, y: isDownward || isLevel ? to.y : to.y + to.height };
  const bendY = isLevel ? start.y - 30 + shift / 2 : (start.y + end.y) / 2;
  const text = shortenToFit(edge.label, 140, 'label');
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 8 + (bendY * 3) / 4 };
  return {
    ...edge,
    path: `M${start.x} ${start.y}C${start.x} ${bendY} ${end.x} ${bendY} ${end.x} ${end.y}`,
    head: arrowHead({ x: end.x, y: bendY }, end, 7),
    thickness: 1.5,
    text,
    textBox: boxAround(middle, measure(text, 'label') + 6, LABEL_HEIGHT),
  };
}
