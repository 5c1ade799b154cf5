import { count } from '../../../src/base/text';
import type { MapGraph } from '../../../src/protocol/systemMap';
import type { MapLayout } from './mapLayout';
import { badgeOf, type Marks } from './marks';
import { isModelled, type Scene, type SceneEdge } from './scene';

/** Inside a layer, says what is marked there before `whole`, which is about the whole model. */
export function scopedSummary({ scope, nodes }: Scene, marks: Marks, whole: string): string {
  if (scope.layer === undefined || marks.size === 0) return whole;
  const members = nodes.filter(({ kind }) => kind !== 'outside').flatMap((node) => node.members);
  const here = badgeOf({ kind: 'layer', members }, marks)?.label ?? 'nothing is marked';
  return `In this ${scope.part === undefined ? 'layer' : 'part'}: ${here}. In the whole model: ${whole}`;
}

/** What the picture holds, and what it leaves out. */
export function layoutSummary(
  { scene, nodes, lines, latentEdges, areLabelsLatent }: MapLayout,
  graph: MapGraph,
): string {
  const inside = nodes.filter(({ kind }) => kind !== 'outside');
  const members = inside.flatMap((node) => node.members).filter(({ isAbsent }) => !isAbsent);
  const elements = count(members.length, 'element');
  if (scene.kind === 'layer') {
    const links = count(graph.links.filter(isModelled).length, 'link');
    const hint = areLabelsLatent ? ' Point at one for its counts.' : '';
    const whole = `${elements} and ${links} in ${count(inside.length, 'layer')}.${hint}`;
    if (graph.undrawnLinks === 0) return whole;
    return `${whole} Not drawn: ${count(graph.undrawnLinks, 'link')} with an end that is not in the model.`;
  }
  const keys = new Set(inside.map(({ key }) => key));
  const weightOf = (edges: SceneEdge[]) => edges.reduce((sum, { weight }) => sum + weight, 0);
  const crowdedOut = weightOf(latentEdges.filter(({ from, to }) => keys.has(from) && keys.has(to)));
  const outward = weightOf(latentEdges) - crowdedOut;
  const onPointing = [
    ...(crowdedOut > 0 ? [`${crowdedOut} more here`] : []),
    ...(outward > 0 ? [`${outward} with the linked layers`] : []),
  ];
  const parts = scene.kind === 'part' ? ` in ${count(inside.length, 'part')}` : '';
  const drawn = `${elements}${parts}, with ${count(weightOf(lines), 'link')} drawn.`;
  return onPointing.length === 0
    ? drawn
    : `${drawn} Point at a box for the rest: ${onPointing.join(', and ')}.`;
}
