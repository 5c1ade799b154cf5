/** The Markdown that describes an element, in hovers and in the Model view's tooltips. */
import { layerTitle } from '../../protocol/diagram';
import { marksOf, SOURCE_STATE_LABELS } from '../../protocol/element';
import { count } from '../../base/text';
import type { ElementDetails, SourceDetails } from '../../service/lookups/elements';
import { commandLink, markdownText } from './escape';
import { sourceLabel } from './sourceLabel';

const COMMANDS = {
  ask: 'drbot.askAboutElement',
  impact: 'drbot.showElementImpact',
  definition: 'drbot.goToDefinition',
  source: 'drbot.goToSource',
};

/** The only commands that a card's links may run. */
export const CARD_COMMANDS = Object.values(COMMANDS);

const MAX_SOURCES = 4;

export function cardMarkdown(root: string, element: ElementDetails): string {
  const { id, name, layer, type, description, sources } = element;
  const action = (text: string, command: string) => commandLink(text, command, { root, id });
  const kind = markdownText([layerTitle(layer), type, ...marksOf(element)].join(' · '));
  const actions = [
    action('Ask DrBot', COMMANDS.ask),
    action('Show Impact', COMMANDS.impact),
    action('Definition', COMMANDS.definition),
    ...(sources.some(({ file }) => file) ? [action('Source', COMMANDS.source)] : []),
  ];
  const paragraphs = [
    `**${markdownText(name)}** — ${kind}  \n${markdownText(id, 200)}`,
    markdownText(description, 500),
    sourceLines(sources).join('  \n'),
    actions.join(' · '),
    '---',
    ...linkParagraphs(root, element),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

/** The references that the code does not bear out come first. */
function sourceLines(sources: SourceDetails[]): string[] {
  const ordered = sources.toSorted((a, b) => Number(a.state === 'ok') - Number(b.state === 'ok'));
  const lines = ordered.slice(0, MAX_SOURCES).map((source) => {
    const { written, symbol, state, reason } = source;
    const place = `Source: ${markdownText(symbol === undefined ? written : `${written} (${symbol})`, 200)}`;
    const label = sourceLabel(source);
    if (label === undefined) return place;
    const why = state === 'file-gone' || reason === undefined ? '' : ` ${markdownText(reason, 200)}`;
    return `${place} — **${label}.**${why}`;
  });
  return sources.length > MAX_SOURCES
    ? [...lines, `and ${count(sources.length - MAX_SOURCES, 'more source')}`]
    : lines;
}

function linkParagraphs(root: string, { links, linkCount, dependents }: ElementDetails): string[] {
  if (linkCount === 0) return ['No links are modelled.'];
  const lines = links.map(({ predicate, outgoing, id, name, sourceState }) => {
    const end =
      name === undefined
        ? `${markdownText(id)} (not found)`
        : commandLink(name, COMMANDS.definition, { root, id });
    const mark = sourceState && sourceState !== 'unverified' ? ` (${SOURCE_STATE_LABELS[sourceState]})` : '';
    return `- ${markdownText(predicate)} ${outgoing ? '→' : '←'} ${end}${mark}`;
  });
  if (linkCount > links.length) lines.push(`- and ${linkCount - links.length} more`);
  return [`${count(linkCount, 'link')}, ${count(dependents, 'dependent')}`, lines.join('\n')];
}
