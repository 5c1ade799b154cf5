/** The shortest chains of links between two elements. */
import * as z from 'zod/mini';
import { refOf } from '../../model/types';
import { shortestChains } from '../../model/graph/walk';
import { pageText } from '../render/page';
import { codeInput, codeNoteLines, modelToWalk, needsCodeIndex } from '../kit/codeFlag';
import { commonInputs, defineQuery, described, elementInput, linksInput } from '../kit/query';
import { pathMermaid } from '../formats/mermaid';
import { coverageOf, thinModelNote } from '../kit/reach';
import { requireElement } from '../kit/select';
import { count, indent } from '../../base/text';
import { elementText, linkText } from '../render/modelText';

/** Chains can number in the billions, so a page of them is bounded whatever the limit. */
const MAX_CHAINS = 1000;

export const path = defineQuery({
  name: 'path',
  summary: 'How two elements are connected',
  description:
    'How two elements are connected: the shortest chains of links between them. Each link is shown as written, whichever way the chain crosses it.',
  schema: z.strictObject({
    from: elementInput,
    to: elementInput,
    direction: described(
      z._default(z.enum(['any', 'down', 'up']), 'any'),
      '"down" crosses links only forwards, "up" only backwards',
    ),
    links: linksInput,
    code: codeInput,
    ...commonInputs(5),
  }),
  traits: { readsOnlyModel: true, diagram: 'path', formats: { mermaid: pathMermaid }, needsCodeIndex },
  positional: ['from', 'to'],
  examples: ['ux.view.plot-dashboard motivation.goal.save-water', 'Plot Dashboard to Save Water'],

  async run(context, { direction, links, code, limit, offset, ...ends }) {
    const { model, codeNote } = await modelToWalk(context, { code });
    const from = requireElement(model, ends.from);
    const to = requireElement(model, ends.to);
    const { total, chain } = shortestChains(model, from.id, to.id, { way: direction, links });
    const items = Array.from({ length: Math.min(limit, MAX_CHAINS, total - offset) }, (_, index) => {
      const found = chain(offset + index);
      return {
        ...refOf(to),
        depth: found.links.length,
        elements: found.elements.map(refOf),
        links: found.links,
      };
    });
    const unlinked = [from, to].filter(({ id }) => model.linksOf(id).length === 0).map(refOf);
    return {
      from: refOf(from),
      to: refOf(to),
      total,
      ...(total >= Number.MAX_SAFE_INTEGER && { totalIsCapped: true }),
      offset,
      items,
      unlinked,
      coverage: coverageOf(model),
      ...(codeNote !== undefined && { codeNote }),
    };
  },

  render(data, { direction, links, code }) {
    const ends = `from ${elementText(data.from)} to ${elementText(data.to)}`;
    if (data.from.id === data.to.id) return `Both ends are ${elementText(data.from)}.`;
    if (data.total === 0) {
      return [
        `No chain of ${links === 'declared' ? 'declared ' : ''}links is modelled${code && data.codeNote === undefined ? ' or seen in the code' : ''} ${ends}${direction === 'any' ? '' : ` going only ${direction}; try direction "any"`}.`,
        ...data.unlinked.map((end) => `No links are modelled for ${elementText(end)} at all.`),
        ...codeNoteLines(data),
        ...thinModelNote(data.coverage),
      ].join('\n');
    }
    const chainCount = data.totalIsCapped
      ? 'Too many shortest chains to count'
      : count(data.total, 'shortest chain');
    return pageText(data, (chains) => [
      `${chainCount} ${ends}.`,
      ...codeNoteLines(data),
      ...chains.flatMap((chain, index) => [
        `Chain ${data.offset + index + 1}, ${count(chain.depth, 'link')}:`,
        ...indent(chain.links.map(linkText)),
        ...indent(
          chain.elements
            .slice(1, -1)
            .filter((element) => element.staged ?? element.sourceState)
            .map((element) => `through ${elementText(element)}`),
        ),
      ]),
    ]);
  },
});
