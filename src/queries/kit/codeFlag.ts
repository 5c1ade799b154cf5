/** The `code` flag, by which a query also follows the links seen in the code. */
import { codeLinks } from '../../analysis/codeLinks';
import type { ModelContext } from '../../analysis/modelContext';
import { clip, some } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import type { Model } from '../../model/model';
import { flag } from './query';
import type { CodeIndexNeed } from './traits';

export const codeInput = flag('Also follow links seen in the code, from its imports');

/** No predicate of the spec, so that a link from the code is never taken for a modelled one. */
const CODE_PREDICATE = 'imports';

export function needsCodeIndex({ code }: { code?: boolean }): CodeIndexNeed {
  return code ? 'optional' : 'none';
}

/** The index, or a sentence that says what a result lacks without it, and why. */
export async function indexOrNote(
  context: ModelContext,
  lacking: string,
): Promise<{ index?: CodeIndex; codeNote?: string }> {
  const state = await context.code;
  return state.status === 'ready' ? { index: state.index } : { codeNote: `${lacking} ${state.reason}` };
}

/** Returns undefined unless a sparse checkout or a missing submodule hides some of the code. */
export function absentCodeNote({ skipped }: CodeIndex): string | undefined {
  const paths = skipped.filter(({ reason }) => reason === 'not-checked-out').map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const remedy = 'Run "git sparse-checkout disable" or "git submodule update --init --recursive".';
  return `Some code is not checked out, so this may be incomplete. ${remedy} Not read: ${some(paths, 3)}.`;
}

/** The model to walk. A link that it already has is not added a second time. */
export async function modelToWalk(
  context: ModelContext,
  { code }: { code?: boolean },
): Promise<{ model: Model; index?: CodeIndex; codeNote?: string }> {
  const { model } = context;
  if (!code) return { model };
  const { index, codeNote } = await indexOrNote(context, 'Links in the code are not followed.');
  if (!index) return { model, codeNote };
  const isModelled = (source: string, target: string) =>
    model
      .outgoing(source)
      .some(
        (link) => link.target === target && link.via === 'declared' && !model.predicates.targetDepends(link),
      );
  const links = (await codeLinks(context, index)).filter(({ source, target }) => !isModelled(source, target));
  return {
    model: model.withCodeLinks(links.map((link) => ({ ...link, predicate: CODE_PREDICATE }))),
    index,
    codeNote: absentCodeNote(index),
  };
}

export function codeNoteLines({ codeNote }: { codeNote?: string }): string[] {
  return codeNote === undefined ? [] : [`(${clip(codeNote, 600)})`];
}
