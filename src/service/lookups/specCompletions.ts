/** What the spec allows at a place in a model file. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { groupBy } from '../../base/collections';
import { some } from '../../base/text';
import { siteInElements, siteInLinks, type TypedText } from '../../model/spec/completionSite';
import type { Spec, SpecAttribute } from '../../model/spec/spec';

export interface SpecCompletion {
  kind: 'type' | 'attribute' | 'value' | 'predicate';
  label: string;
  /** The YAML to insert. */
  text: string;
  detail: string;
  documentation: string;
}

/** A YAML scalar that needs no quotes, and that no parser takes for a number, a boolean or null. */
const PLAIN_SCALAR = /^(?!(true|false|null|yes|no|on|off)$)[a-z][\w./-]*$/i;

/** `file` is absolute. The likeliest come first. */
export async function specCompletions(
  context: ModelContext,
  { file, ...typed }: TypedText & { file: string },
): Promise<SpecCompletion[]> {
  const site = /^relationships\./i.test(path.basename(file)) ? siteInLinks(typed) : siteInElements(typed);
  if (!site) return [];
  const spec = await context.spec;
  const layer = path.basename(path.dirname(file));
  const attributesOf = (type: string) => spec.typeOf({ layer, type })?.attributes ?? [];
  switch (site.kind) {
    case 'type':
    case 'spec_node_id':
      return spec.typesIn(layer).map(({ id, type, title, description }) => {
        const label = site.kind === 'type' ? type : id;
        return { kind: 'type', label, text: yamlScalar(label), detail: title, documentation: description };
      });
    case 'attribute':
      return attributesOf(site.type)
        .filter(({ name }) => !site.present.includes(name))
        .sort((a, b) => Number(b.required) - Number(a.required))
        .map(attributeCompletion);
    case 'value':
      return attributesOf(site.type)
        .filter(({ name }) => name === site.attribute)
        .flatMap(valueCompletions);
    case 'predicate':
      return predicateCompletions(context, spec, site);
  }
}

function attributeCompletion({ name, required, type, description = '' }: SpecAttribute): SpecCompletion {
  const detail = [required && 'required', type].filter(Boolean).join(', ');
  return {
    kind: 'attribute',
    label: name,
    text: `${yamlScalar(name)}: `,
    detail,
    documentation: description,
  };
}

function valueCompletions({
  type = '',
  enum: allowed,
  examples,
  description = '',
}: SpecAttribute): SpecCompletion[] {
  const values = allowed ?? (type === 'boolean' ? [true, false] : (examples ?? []));
  return values.map((value) => ({
    kind: 'value',
    label: String(value),
    text: type.startsWith('array') ? `[${yamlScalar(value)}]` : yamlScalar(value),
    detail: examples ? 'in use' : '',
    documentation: description,
  }));
}

/** The predicates that can join the ends of a row, as far as they are written. */
function predicateCompletions(
  { model }: ModelContext,
  spec: Spec,
  ends: { source: string | undefined; target: string | undefined },
): SpecCompletion[] {
  const [source, target] = [ends.source, ends.target].map((end) => {
    const element = end === undefined ? undefined : model.resolve(end);
    return element && spec.typeOf(element);
  });
  const known = source ?? target;
  if (!known || !spec.hasSchemasFor(known.layer)) return [];
  const links = (source ? spec.linksFrom(source) : spec.links).filter(
    (link) => !target || link.target === target.id,
  );
  return [...groupBy(links, ({ predicate }) => predicate)].map(([predicate, group]) => ({
    kind: 'predicate',
    label: predicate,
    text: yamlScalar(predicate),
    detail: 'allowed by the spec',
    documentation: some(
      group.map((link) => `${link.source} → ${link.target}`),
      10,
      '\n',
    ),
  }));
}

function yamlScalar(value: unknown): string {
  return typeof value === 'string' && PLAIN_SCALAR.test(value) ? value : JSON.stringify(value);
}
