import type { DiagramView } from '../../src/protocol/diagram';
import type { Caption } from './layout';

/** The heading of a column. While layers are hidden, it says how many of the column's elements are drawn. */
export function captionText({ step, count, total }: Caption, mode: DiagramView['mode']): string {
  if (mode === 'path') return `Step ${step}`;
  const share = count < total ? `${count} of ${total}` : total;
  if (Math.abs(step) > 1) return `${Math.abs(step)} steps away · ${share}`;
  const [up, down] = mode === 'impact' ? ['Depends on it', 'It depends on'] : ['Links to it', 'It links to'];
  return `${step < 0 ? up : down} · ${share}`;
}
