/** The Markdown that describes an element, in hovers and in the Model view's tooltips. */
import { layerTitle } from '../../protocol/diagram';
import { count } from '../../base/text';
import type { ElementDetails } from '../../service/lookups/elements';
import { commandLink, markdownText } from './escape';

const COMMANDS = {
  ask: 'drbot.askAboutElement',
  impact: 'drbot.showElementImpact',
  definition: 'drbot.goToDefinition',
  source: 'drbot.goToSource',
};

/** The only commands that a card's links may run. */
export const CARD_COMMANDS = Object.values(COMMANDS);

export function cardMarkdown(root: string, element: ElementDetails): string {
  const { id, name, layer, type, staged, description, links, linkCount, sources } = element;
  const link = (text: string, command: string, to = id) => commandLink(text, command, { root, id: to });
  const kind = markdownText(`${layerTitle(layer)} · ${type}${staged ? ` · staged: ${staged}` : ''}`);
  const actions = [
    link('Ask DrBot', COMMANDS.ask),
    link('Show Impact', COMMANDS.impact),
    link('Definition', COMMANDS.definition),
    ...(sources.some(({ file }) => file) ? [link('Source', COMMANDS.source)] : []),
  ];
  const linkLines = links.map((each) => {
    const end =
      each.name === undefined
        ? `${markdownText(each.id)} (not found)`
        : link(each.name, COMMANDS.definition, each.id);
    const predicate = markdownText(each.predicate);
    return `- ${predicate} ${each.outgoing ? '→' : '←'} ${end}`;
  });
  return [
    `**${markdownText(name)}** — ${kind}  \n${markdownText(id, 200)}`,
    markdownText(description, 500),
    actions.join(' · '),
    '---',
    linkCount === 0
      ? 'No links are modelled.'
      : `${count(linkCount, 'link')}, ${count(element.dependents, 'dependent')}`,
    [...linkLines, ...(linkCount > links.length ? [`- and ${linkCount - links.length} more`] : [])].join(
      '\n',
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
