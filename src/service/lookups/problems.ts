/** The findings that the Problems panel shows. They are chosen here, so that the rest never reach the editor. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { relativePath } from '../../workspace/location';
import type { ModelContext } from '../../analysis/modelContext';
import { allFindings, type Finding } from '../../queries/kit/findings';

export const MAX_OF_A_KIND = 20;
/** The editor shows at most 1,000 problems of a file. */
const MAX_ON_SCREEN = 900;

const lastFindings = new WeakMap<Model, Finding[]>();

/** Paths are absolute. Without `recheck`, the disk is taken to be as at the last call, and git is not asked. */
export async function problems(
  context: ModelContext,
  { onScreen, recheck }: { onScreen: string[]; recheck: boolean },
): Promise<Finding[]> {
  const { model, location } = context;
  const findings = (recheck ? undefined : lastFindings.get(model)) ?? (await allFindings(context)).all;
  lastFindings.set(model, findings);
  const open = new Set(onScreen.map((file) => relativePath(location.root, file)));
  return rationFindings(findings, (file) => open.has(file)).map((finding) => ({
    ...finding,
    file: path.resolve(location.root, finding.file),
  }));
}

/**
 * Keeps a badly drifted model from flooding the Problems panel: the first few findings of each kind or rule, those in
 * files on screen, and one entry that counts the rest.
 */
export function rationFindings(findings: Finding[], isOnScreen: (file: string) => boolean): Finding[] {
  return [...groupBy(findings, ({ kind, rule }) => rule ?? kind).values()].flatMap((group) => {
    const onScreen = group.filter(({ file }) => isOnScreen(file)).slice(0, MAX_ON_SCREEN);
    const shown = new Set([...group.slice(0, MAX_OF_A_KIND), ...onScreen]);
    const hidden = group.filter((finding) => !shown.has(finding));
    const [first] = hidden;
    if (!first || hidden.length === 1) return group;
    const message = `${hidden.length} more findings of this kind, from here on. Open a model file to see its own, or run "DrBot: Check Model".`;
    return [...shown, { kind: first.kind, file: first.file, line: first.line, message }];
  });
}
