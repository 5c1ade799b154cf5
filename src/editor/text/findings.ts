import { groupBy } from '../../model/collections';
import type { Finding } from '../../queries/definitions/check';

export const MOST_OF_A_KIND = 20;

/**
 * Keeps a badly drifted model from flooding the Problems panel: the first few findings of each kind, all of those
 * in files on screen, and one entry that counts the rest.
 */
export function rationFindings(findings: Finding[], isOnScreen: (file: string) => boolean): Finding[] {
  return [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, group]) => {
    const shown = group.filter(({ file }, index) => index < MOST_OF_A_KIND || isOnScreen(file));
    const hidden = group.slice(MOST_OF_A_KIND).filter(({ file }) => !isOnScreen(file));
    const [first] = hidden;
    if (!first || hidden.length === 1) return group;
    const message = `${hidden.length} more findings of this kind, from here on. Open a model file to see all of its own, or run "DrBot: Check Model".`;
    return [...shown, { kind, file: first.file, line: first.line, message }];
  });
}
