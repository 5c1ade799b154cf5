/** The `impact` query: what depends on an element in the model and in the code, and what implements it. */
import * as z from 'zod/mini';
import { importersOf, type Importer } from '../../analysis/importers';
import type { ModelContext } from '../../analysis/modelContext';
import { sourcesOf } from '../../analysis/sourceStates';
import { clip, count, indent, some } from '../../base/text';
import { languageOf } from '../../code/languages';
import { bareKey, TARGET_DEPENDS } from '../../model/graph/predicates';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { statOf } from '../../workspace/disk';
import { reachMermaid } from '../formats/mermaid';
import { codeInput, codeNoteLines, indexOrNote, modelToWalk } from '../kit/codeFlag';
import { defineQuery, depthInput, elementInput, linksInput, usualInputs } from '../kit/query';
import { reach, reachText } from '../kit/reach';
import { requireElement } from '../kit/select';
import { elementText, endMarks, linkText } from '../render/modelText';

interface InCode {
  inCode: Importer[];
  /** False where the element has no code that imports could show, so that an empty `inCode` means nothing. */
  importsAreKnown: boolean;
  codeNote?: string;
}

const MAX_LINES_IN_SECTION = 25;
const IMPLEMENTS = /^(realizes|satisfies|delivers|supports|implements|fulfills)(-|$)/;
const IMPLEMENTED_BY = /^(realized|satisfied|delivered|supported|implemented|fulfilled)-by(-|$)/;

export const impact = defineQuery({
  name: 'impact',
  summary: 'What depends on an element',
  description: `What a change to an element may affect: the elements that depend on it, each with the link that makes it so; the elements that implement it; and the files that import its code. A link's source depends on its target, except with ${[...TARGET_DEPENDS].join(', ')}, where the target depends on the source.`,
  schema: z.strictObject({
    id: elementInput,
    depth: depthInput,
    links: linksInput,
    code: codeInput,
    ...usualInputs,
  }),
  traits: {
    readsOnlyModel: true,
    diagram: 'impact',
    formats: { mermaid: reachMermaid },
    needsCodeIndex: () => 'optional',
  },
  positional: ['id'],
  examples: ['Valve Controller', 'data-store.collection.readings --depth all'],

  async run(context, input) {
    const element = requireElement(context.model, input.id);
    const { model, codeNote } = await modelToWalk(context, input);
    return {
      ...reach(model, element, ['dependents'], input),
      implementedBy: implementersOf(context.model, element, input.links),
      ...(await inCodeOf(context, element)),
      ...(codeNote !== undefined && { codeNote }),
    };
  },

  render: (data) =>
    reachText(
      data,
      `What depends on ${elementText(data.element)}. [n] is the depth.`,
      'No link is modelled by which another element depends on it',
      data.offset === 0
        ? [...implementerLines(data.implementedBy), ...importerLines(data), ...codeNoteLines(data)]
        : [],
    ),
});

function implementersOf(
  model: Model,
  { id }: Element,
  links: 'all' | 'declared',
): (ElementRef & { link: Link })[] {
  const implementers = new Map<Element, Link>();
  for (const link of model.linksOf(id)) {
    const isIncoming = link.target === id;
    const implementer = model.resolve(isIncoming ? link.source : link.target);
    const isFollowed = links === 'all' || link.via === 'declared';
    const isImplementing = (isIncoming ? IMPLEMENTS : IMPLEMENTED_BY).test(bareKey(link.predicate));
    if (implementer && isFollowed && isImplementing && !implementers.has(implementer))
      implementers.set(implementer, link);
  }
  return [...implementers].map(([implementer, link]) => ({ ...refOf(implementer), link }));
}

/** The index is not built for an element that has no code. */
async function inCodeOf(context: ModelContext, element: Element): Promise<InCode> {
  const hasCode = sourcesOf(element).some(({ file }) => {
    const found = context.sources.resolve(file);
    return found !== undefined && (languageOf(found) !== undefined || statOf(found)?.isDirectory());
  });
  if (!hasCode) return { inCode: [], importsAreKnown: false };
  const { index, codeNote } = await indexOrNote(context, 'Who imports its code is not shown.');
  if (!index) return { inCode: [], importsAreKnown: false, codeNote };
  const { importers, unread } = (await importersOf(context, index, element)) ?? {};
  if (importers && unread === undefined) return { inCode: importers, importsAreKnown: true };
  if (importers)
    return {
      inCode: importers,
      importsAreKnown: importers.length > 0,
      codeNote: `DrBot does not read the imports of ${unread}, which may use its code.`,
    };
  return {
    inCode: [],
    importsAreKnown: false,
    codeNote:
      'Who imports its code is not known: its symbol was not found, or imports of its file are not resolved.',
  };
}

function implementerLines(implementers: readonly (ElementRef & { link: Link })[]): string[] {
  const lines = implementers.map(
    ({ link, ...element }) =>
      linkText(link) + endMarks(element, element.id === link.source ? 'source' : 'target'),
  );
  return section(
    `Implemented by ${count(implementers.length, 'element')}, which a change to it may oblige to follow:`,
    lines,
  );
}

function importerLines({ inCode, importsAreKnown }: InCode): string[] {
  if (importsAreKnown && inCode.length === 0) return ['In the code, no other file imports it.'];
  const lines = inCode.map(({ file, line, elements, isTest }) => {
    const owners = elements.length > 0 ? some(elements, 3) : isTest ? 'a test' : 'no element';
    return `${clip(file)}:${line} (${owners})`;
  });
  return section(`In the code, ${count(inCode.length, 'file imports', 'files import')} it:`, lines);
}

function section(heading: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const rest = lines.length - MAX_LINES_IN_SECTION;
  return [
    heading,
    ...indent(lines.slice(0, MAX_LINES_IN_SECTION)),
    ...(rest > 0 ? [`  and ${rest} more, which the JSON result lists`] : []),
  ];
}
