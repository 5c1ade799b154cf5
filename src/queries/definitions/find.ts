/** One element in full. */
import * as z from 'zod/mini';
import { sourcesOf, sourceStatuses, type SourceStatus } from '../../analysis/sourceStates';
import { compareText } from '../../base/collections';
import { fieldsOf } from '../../model/diff';
import type { Model } from '../../model/model';
import { IDENTITY_KEYS } from '../../model/read/element';
import { refOf, type Element, type Link } from '../../model/types';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, elementInput } from '../kit/query';
import { NO_LINKS } from '../kit/reach';
import { requireElement } from '../kit/select';
import { clip, count, indent, valueText } from '../../base/text';
import { annotationLines } from '../render/annotations';
import { acceptedGapText, elementText, endMarks, linkText, placeText } from '../render/modelText';
import { statusText } from '../render/sourceText';

const MAX_ATTRIBUTE_BYTES = 5000;
const MAX_SOURCES_SHOWN = 20;
const MAX_NOTES_SHOWN = 10;

export const find = defineQuery({
  name: 'find',
  summary: 'One element in full',
  description:
    'One element in full: its description, attributes, source files and whether each is still in the code, where it is defined, and every link in and out.',
  schema: z.strictObject({ id: elementInput, ...commonInputs(200) }),
  traits: { readsOnlyModel: true },
  positional: ['id'],
  examples: ['application.applicationservice.watering-service', 'Watering Service'],

  async run(context, input) {
    const { model } = context;
    const element = requireElement(model, input.id);
    const { uuid, description, file, line, endLine, stagedAt, updatedAt, sources } = element;
    const statuses = await sourceStatuses(context, sourcesOf(element));
    return {
      ...refOf(element),
      uuid,
      description,
      file,
      line,
      endLine,
      stagedAt,
      updatedAt,
      attributes: attributesOf(element),
      sourceFiles: [...new Set(sources.map((source) => source.file))],
      sources: [...statuses].map(([source, status]) => ({ ...status, modelLine: source.line })),
      annotations: model.annotationsOf(element),
      acceptedGaps: element.acceptedGaps ?? [],
      outgoing: neighbours(model, model.outgoing(element.id), 'target'),
      incoming: neighbours(model, model.incoming(element.id), 'source'),
    };
  },

  render(data, input) {
    const links = [
      ...data.outgoing.map((end) => ({ end, isOutgoing: true, source: data.id, target: end.id })),
      ...data.incoming.map((end) => ({ end, isOutgoing: false, source: end.id, target: data.id })),
    ];
    const about = [
      elementText(data),
      `Layer ${clip(data.layer, 80)}, type ${clip(data.type, 80)}${data.uuid ? `, UUID ${data.uuid}` : ''}`,
      `Defined at ${placeText(data)}${data.stagedAt ? `; staged at ${placeText(data.stagedAt)}` : ''}`,
      data.description ? `Description: ${clip(data.description, 3000)}` : 'No description.',
      ...sourceLines(data.sources),
      ...attributeLines(data.attributes),
      ...data.acceptedGaps.slice(0, MAX_NOTES_SHOWN).map(acceptedGapText),
      ...annotationLines(data.annotations, MAX_NOTES_SHOWN),
    ];
    return pageText(
      pageOf(links, input, (link) => link),
      (shown) => {
        const side = (heading: string, total: number, isOutgoing: boolean) => [
          `${heading}: ${total === 0 ? 'none modelled' : count(total, 'link')}`,
          ...indent(
            shown
              .filter((link) => link.isOutgoing === isOutgoing)
              .map(
                ({ end, source, target }) =>
                  linkText({
                    source,
                    target,
                    predicate: end.predicate,
                    staged: end.linkStaged,
                    dangling: end.dangling ? 'target' : undefined,
                    external: end.external ? 'target' : undefined,
                  }) + endMarks(end, isOutgoing ? 'target' : 'source'),
              ),
          ),
        ];
        const sides =
          links.length === 0
            ? [NO_LINKS]
            : [
                ...side('Outgoing', data.outgoing.length, true),
                ...side('Incoming', data.incoming.length, false),
              ];
        return [...(input.offset === 0 ? about : about.slice(0, 1)), ...sides];
      },
    );
  },
});

/** `staged` is the mark of the element at the far end, and `linkStaged` the link's own. */
function neighbours(model: Model, links: readonly Link[], end: 'source' | 'target') {
  return links
    .map((link) => {
      const { predicate, via, file, line } = link;
      const other = model.resolve(link[end]);
      return {
        id: link[end],
        predicate,
        via,
        file,
        line,
        ...(other && { name: other.name, layer: other.layer }),
        ...(!other && !link.external && { dangling: true }),
        ...(!other && link.external && { external: true }),
        ...(other?.staged && { staged: other.staged }),
        ...(link.staged && { linkStaged: link.staged }),
      };
    })
    .sort((a, b) => compareText(a.id, b.id) || compareText(a.predicate, b.predicate));
}

/** Whatever the element holds besides what `find` reports by name, under dotted keys. */
function attributesOf(element: Element): Record<string, unknown> {
  const reported = new Set<unknown>([
    element.id,
    element.uuid,
    element.name,
    element.type,
    element.layer,
    element.description,
  ]);
  const fields = [...fieldsOf(element)].filter(([field, value]) => {
    if (/^(source files|spec_node_id|layer_id|layer|properties\.__elementId__)$/.test(field)) return false;
    if (/\.json$/i.test(element.file) && /^(references|relationships)$/.test(field)) return false;
    return !(
      IDENTITY_KEYS.has(field) && reported.has(typeof value === 'string' ? value.trim() : String(value))
    );
  });
  const withoutPrefix = (field: string) => field.replace(/^(attributes|properties)\./, '');
  const taken = new Set(fields.map(([field]) => field));
  return Object.fromEntries(
    fields.map(([field, value]) => [taken.has(withoutPrefix(field)) ? field : withoutPrefix(field), value]),
  );
}

function sourceLines(sources: readonly SourceStatus[]): string[] {
  if (sources.length === 0) return ['No source reference.'];
  const lines = sources.slice(0, MAX_SOURCES_SHOWN).map(statusText);
  if (sources.length > lines.length) lines.push(`and ${sources.length - lines.length} more`);
  return sources.length === 1 ? [`Source: ${lines.join('')}`] : ['Sources:', ...indent(lines)];
}

function attributeLines(attributes: Record<string, unknown>): string[] {
  const entries = Object.entries(attributes);
  const lines: string[] = [];
  let bytes = 0;
  for (const [field, value] of entries) {
    const line = `${clip(field, 120)}: ${valueText(value, 500)}`;
    bytes += Buffer.byteLength(line);
    if (bytes > MAX_ATTRIBUTE_BYTES) break;
    lines.push(line);
  }
  if (lines.length < entries.length)
    lines.push(`and ${entries.length - lines.length} more; read the definition for them`);
  return lines.length > 0 ? ['Attributes:', ...indent(lines)] : [];
}
