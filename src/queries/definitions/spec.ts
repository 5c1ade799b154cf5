/** The types that a model may hold, with their attributes and the links allowed between them. */
import * as z from 'zod/mini';
import { groupBy } from '../../base/collections';
import { clip, count, indent, some, valueText } from '../../base/text';
import type { Spec, SpecAttribute, SpecLink, SpecOrigin, SpecType } from '../../model/spec/spec';
import { QueryError } from '../errors';
import { commonInputs, defineQuery, optionalText } from '../kit/query';
import { selectTypes } from '../kit/selectTypes';
import { pageOf, pageText } from '../render/page';

const ORIGINS: Record<SpecOrigin, string> = {
  project: "from the project's .dr/spec",
  installed: 'from the installed dr, as the project has no .dr/spec',
  model: '',
};

export const spec = defineQuery({
  name: 'spec',
  summary: 'The attributes and links that a type may have',
  description:
    "Gives a type's attributes (which are required, and their allowed values) and the links allowed from and to it. With a layer or nothing, lists the types. Call it before proposing elements or links: guesses are often invalid.",
  schema: z.strictObject({
    type: optionalText('A type, layer.type, layer or element'),
    to: optionalText('Only links with this type or layer'),
    ...commonInputs(200),
  }),
  positional: ['type'],
  examples: ['', 'applicationservice', 'operation --to application'],

  async run(context, input) {
    if (input.type === undefined && input.to !== undefined)
      throw new QueryError(
        'usage',
        '"to" needs a type to start from, as in: spec operation --to application',
      );
    const known = await context.spec;
    const select = (written: string) => selectTypes(known, context.model, written);
    const selected = input.type === undefined ? { types: known.types, isLayer: true } : select(input.type);
    const type = selected.isLayer ? undefined : selected.types[0];
    const others = input.to === undefined ? undefined : select(input.to).types;
    const links = type || others ? linksJoining(known, selected.types, others) : [];
    const { items, ...page } = pageOf(links, input, ({ source, predicate, target }) => ({
      source,
      predicate,
      target,
    }));
    return {
      origin: known.origin,
      version: known.version ?? null,
      modelVersion: known.modelVersion ?? null,
      notes: notesOn(known, selected.types),
      type: type?.id ?? null,
      description: type?.description ?? '',
      types: selected.types.map(({ id, layer, type: name }) => ({ id, layer, type: name })),
      attributes: type?.attributes ?? [],
      links: items,
      ...page,
    };
  },

  render(data, input) {
    const heading = [
      ...(data.origin === 'model'
        ? []
        : [`Spec ${clip(data.version ?? '(no version)', 40)}, ${ORIGINS[data.origin]}.`]),
      ...data.notes,
    ];
    if (data.type === null && input.to === undefined)
      return [...heading, ...typeLines(data.types)].join('\n');
    const verb = data.origin === 'model' ? 'in use' : 'allowed';
    const scope = input.to === undefined ? '' : ` with ${clip(input.to, 80)}`;
    return pageText({ ...data, items: data.links }, (links) => [
      ...heading,
      ...(data.type === null || data.offset > 0 ? [] : attributeLines(data.type, data)),
      data.total === 0 ? `No link${scope} is ${verb}, in either direction.` : `Links ${verb}${scope}:`,
      ...indent(linkLines(links)),
    ]);
  },
});

/** Outgoing links first. With `others`, only those whose far end is one of them. */
function linksJoining(
  known: Spec,
  own: readonly SpecType[],
  others: readonly SpecType[] | undefined,
): SpecLink[] {
  const near = new Set(own.map(({ id }) => id));
  const far = others && new Set(others.map(({ id }) => id));
  const joins = (from: string, to: string) => near.has(from) && (far?.has(to) ?? true);
  const outgoing = known.links.filter(({ source, target }) => joins(source, target));
  const incoming = known.links.filter(({ source, target }) => joins(target, source));
  return [...new Set([...outgoing, ...incoming])];
}

function notesOn(known: Spec, types: readonly SpecType[]): string[] {
  const notes = [...known.problems];
  const undescribed = [...new Set(types.map(({ layer }) => layer))].filter(
    (layer) => !known.hasSchemasFor(layer),
  );
  if (known.origin === 'model') {
    notes.push(
      'No spec was found in .dr/spec or in an installed dr, so this is only what the model already uses. Other types, attributes and links may be valid, and what is required is not known.',
    );
  } else if (undescribed.length > 0) {
    notes.push(
      `The spec has no schemas for ${some(undescribed, 13)}: there, this is only what the model already uses.`,
    );
  }
  if (known.versionDiffers) {
    notes.push(
      `The model is written to spec ${clip(known.modelVersion ?? '', 40)}, not ${clip(known.version ?? '', 40)}, so some types and links may differ.`,
    );
  }
  return notes;
}

function typeLines(types: readonly { layer: string; type: string }[]): string[] {
  const layers = [...groupBy(types, ({ layer }) => layer)].map(
    ([layer, own]) =>
      `${clip(layer, 80)}: ${some(
        own.map(({ type }) => type),
        100,
      )}`,
  );
  return [`${count(types.length, 'type')}. Give one for its attributes and links.`, ...layers];
}

function attributeLines(
  type: string,
  { description, attributes }: { description: string; attributes: readonly SpecAttribute[] },
): string[] {
  const ordered = attributes.toSorted((a, b) => Number(b.required) - Number(a.required));
  return [
    description === '' ? clip(type) : `${clip(type)}: ${clip(description, 400)}`,
    attributes.length === 0 ? 'No attributes.' : 'Attributes:',
    ...indent(ordered.map(attributeText)),
  ];
}

function attributeText({
  name,
  required,
  type,
  description,
  enum: allowed,
  examples,
}: SpecAttribute): string {
  const listed = (values: readonly unknown[]) =>
    some(
      values.map((value) => valueText(value, 60)),
      40,
      ' | ',
    );
  const traits = [type, required && 'required'].filter(Boolean).join(', ');
  return [
    clip(name, 80),
    traits && ` (${clip(traits, 80)})`,
    allowed && `: ${listed(allowed)}`,
    examples && `, such as ${listed(examples)}`,
    description && ` - ${clip(description, 160)}`,
  ].join('');
}

function linkLines(links: readonly SpecLink[]): string[] {
  const groups = groupBy(links, ({ source, predicate }) => `${clip(source)} --${clip(predicate, 80)}-->`);
  return [...groups].map(
    ([start, group]) => `${start} ${group.map(({ target }) => clip(target)).join(', ')}`,
  );
}
