/** The short marks beside an element's name in the picture. */
import type { DiagramNode } from '../../src/protocol/diagram';
import { isCodeGone, SOURCE_STATE_BADGES } from '../../src/protocol/element';

export interface Badge {
  kind: 'staged' | 'source';
  text: string;
}

export function badgesOf({ staged, sourceState }: DiagramNode): Badge[] {
  const badges: Badge[] = [];
  const sourceText = sourceState && SOURCE_STATE_BADGES[sourceState];
  if (sourceText) badges.push({ kind: 'source', text: sourceText });
  if (staged) badges.push({ kind: 'staged', text: staged });
  return badges;
}

/** One badge for all the elements that a folded group hides. */
export function groupBadge(nodes: DiagramNode[]): Badge | undefined {
  const staged = nodes.filter((node) => node.staged).length;
  const gone = nodes.filter(isCodeGone).length;
  if (gone === 0) return staged > 0 ? { kind: 'staged', text: `${staged} staged` } : undefined;
  return { kind: 'source', text: staged > 0 ? `${gone} gone, ${staged} staged` : `${gone} with code gone` };
}
