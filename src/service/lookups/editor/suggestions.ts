/** Elements and predicates to offer while someone types. */
import { groupBy } from '../../../base/collections';
import type { Model } from '../../../model/model';
import type { Element } from '../../../model/types';
import type { ModelContext } from '../../../analysis/modelContext';
import { clip } from '../../../base/text';
import { locate } from './elements';

/** Matches in id or name, then what `search` finds. With no text, the most linked elements. */
export function suggestElements(context: ModelContext, { text, limit }: { text: string; limit: number }) {
  const { model } = context;
  const wanted = text.trim().toLowerCase();
  const literal = wanted ? literalMatches(model, wanted) : mostLinked(model);
  const searched = wanted && literal.length < limit ? model.search(text).map((hit) => hit.element) : [];
  return [...new Set([model.resolve(text.trim()) ?? [], literal, searched].flat())]
    .slice(0, limit)
    .map((element) => ({ ...locate(context, element), description: clip(element.description, 200) }));
}

function literalMatches(model: Model, wanted: string): Element[] {
  const words = wanted.split(/\s+/);
  const ranked = model.elements.flatMap((element) => {
    const [name, id] = [element.name.toLowerCase(), element.id.toLowerCase()];
    if (!words.every((word) => name.includes(word) || id.includes(word))) return [];
    const rank = [
      name === wanted,
      name.startsWith(wanted),
      id.startsWith(wanted),
      name.includes(wanted),
      true,
    ];
    return { element, rank: rank.indexOf(true) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ element }) => element);
}

function mostLinked(model: Model): Element[] {
  return model.elements
    .map((element) => ({ element, links: model.linksOf(element.id).length }))
    .sort((a, b) => b.links - a.links)
    .map(({ element }) => element);
}

/** Those of the declared links, the commonest first. */
export function predicatesInUse({ model }: ModelContext): { predicate: string; uses: number }[] {
  const declared = model.links.filter((link) => link.via === 'declared');
  return [...groupBy(declared, (link) => link.predicate)]
    .map(([predicate, links]) => ({ predicate, uses: links.length }))
    .sort((a, b) => b.uses - a.uses);
}
