/** Elements and predicates to offer while someone types. */
import { groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { mostLinked } from '../../model/rankings';
import { refOf, type Element } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import { locate } from './elements';

const MAX_COMPLETIONS = 8;

/**
 * Returns the matches in id or name, and then fills the list from `search`. With `includesDeleted`, the elements that the
 * active changeset deletes match too.
 */
export function suggestElements(
  context: ModelContext,
  { text, limit, includesDeleted }: { text: string; limit: number; includesDeleted?: boolean },
) {
  const { model } = context;
  const matches = rankMatches(
    model,
    text,
    includesDeleted ? [...model.elements, ...model.removed] : model.elements,
  );
  const searched = matches.length < limit ? searchElements(model, text) : [];
  return [...new Set([...matches, ...searched])]
    .slice(0, limit)
    .map((element) => ({ ...locate(context, element), description: clip(element.description, 200) }));
}

/** For a short list that files share: `search` is asked only when no id or name matches. */
export function completeElements({ model }: ModelContext, text: string): ElementRef[] {
  const matches = rankMatches(model, text);
  const elements = matches.length > 0 ? matches : searchElements(model, text);
  return elements.slice(0, MAX_COMPLETIONS).map(refOf);
}

/** Returns the elements whose id or name holds every word, best first. With no text, the most linked come first. */
function rankMatches(model: Model, text: string, among = model.elements): Element[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === '') return mostLinked(model).map(({ element }) => element);
  const words = wanted.split(/\s+/);
  const exact = model.resolve(text.trim());
  const ranked = among.flatMap((element) => {
    if (element === exact) return [];
    const name = element.name.toLowerCase();
    const id = element.id.toLowerCase();
    if (!words.every((word) => name.includes(word) || id.includes(word))) return [];
    return { element, rank: rankOf(name, id, wanted) };
  });
  const matches = ranked.sort((a, b) => a.rank - b.rank).map(({ element }) => element);
  return exact ? [exact, ...matches] : matches;
}

function rankOf(name: string, id: string, wanted: string): number {
  if (name === wanted) return 0;
  if (name.startsWith(wanted)) return 1;
  if (id.startsWith(wanted)) return 2;
  return name.includes(wanted) ? 3 : 4;
}

function searchElements(model: Model, text: string): Element[] {
  return text.trim() === '' ? [] : model.search(text).map(({ element }) => element);
}

/** Those of the declared links, the commonest first. */
export function predicatesInUse({ model }: ModelContext): { predicate: string; uses: number }[] {
  const declared = model.links.filter((link) => link.via === 'declared');
  return [...groupBy(declared, (link) => link.predicate)]
    .map(([predicate, links]) => ({ predicate, uses: links.length }))
    .sort((a, b) => b.uses - a.uses);
}
