/** What goes with a question unasked: how the model has changed, and the best search hits. */
import type { Model } from '../../model/model';
import type { Element } from '../../model/types';
import type { ModelContext } from '../../analysis/modelContext';
import { elementSourceStates, sourcesOf } from '../../analysis/sourceStates';
import type { ElementSourceState } from '../../protocol/element';
import { clip, some } from '../../base/text';
import { elementText, linkText } from '../../queries/render/modelText';
import { changesSince, revisionOf } from './modelRevisions';

export interface Briefing {
  revision: string;
  update: string | undefined;
  /** One paragraph an element, best first. */
  hits: string[];
}

const MAX_HITS = 5;
const MAX_LINKS = 4;
const MAX_HITS_BYTES = 4000;
/** A hit far below the best is noise. */
const MIN_SHARE_OF_BEST_SCORE = 0.35;

export async function chatBriefing(
  context: ModelContext,
  input: { search: string; since?: string; skip: string[] },
): Promise<Briefing> {
  const { model } = context;
  const found = input.search ? model.search(input.search) : [];
  const minScore = (found[0]?.score ?? 0) * MIN_SHARE_OF_BEST_SCORE;
  const best = found.filter(({ element, score }) => score >= minScore && !input.skip.includes(element.id));
  const elements = best.slice(0, MAX_HITS).map(({ element }) => element);
  const states = await elementSourceStates(context, elements);
  const hits: string[] = [];
  let bytes = 0;
  for (const element of elements) {
    const text = hitText(model, element, states);
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_HITS_BYTES) break;
    hits.push(text);
  }
  const update = input.since === undefined ? undefined : changesSince(model, input.since);
  return { revision: revisionOf(model), update, hits };
}

function hitText(model: Model, element: Element, states: ReadonlyMap<Element, ElementSourceState>): string {
  const links = model.linksOf(element.id);
  const files = sourcesOf(element).map(({ file }) => file);
  const lines = [
    clip(element.description, 240),
    files.length > 0 ? `Source: ${some(files, 2)}` : '',
    ...links.slice(0, MAX_LINKS).map(linkText),
    links.length > MAX_LINKS ? `and ${links.length - MAX_LINKS} more links` : '',
    links.length === 0 ? 'No links are modelled.' : '',
  ];
  return [elementText({ ...element, sourceState: states.get(element) }), ...lines.filter(Boolean)].join(
    '\n  ',
  );
}
