/** The types, attributes and links that a model uses. They stand in for a spec where there is none. */
import { append, at, groupBy } from '../../base/collections';
import { attributesOf } from '../attributes';
import type { Model } from '../model';
import type { Element } from '../types';
import { foldType, type SpecAttribute, type SpecLayer, type SpecLink, type SpecType } from './spec';

export interface UsedLink extends SpecLink {
  readonly count: number;
}

export interface UsedLayer extends SpecLayer {
  readonly links: readonly UsedLink[];
}

const MAX_EXAMPLES = 6;
const MAX_EXAMPLE_LENGTH = 40;

const usageByModel = new WeakMap<Model, readonly UsedLayer[]>();

/** The layers that have elements, top to bottom. It is computed once for each snapshot. */
export function layersInUse(model: Model): readonly UsedLayer[] {
  let usage = usageByModel.get(model);
  if (!usage) {
    usage = describeUsage(model);
    usageByModel.set(model, usage);
  }
  return usage;
}

function describeUsage(model: Model): UsedLayer[] {
  const groups = [...groupBy(model.elements, ({ layer, type }) => `${layer}.${foldType(type)}`).values()];
  const typeByElement = new Map<string, SpecType>();
  const types = groups.map((elements) => {
    const type = describeType(elements);
    for (const { id } of elements) if (!typeByElement.has(id)) typeByElement.set(id, type);
    return type;
  });
  const links = new Map<string, SpecLink & { count: number }>();
  for (const link of model.links) {
    const source = typeByElement.get(link.source)?.id;
    const target = typeByElement.get(link.target)?.id;
    if (source === undefined || target === undefined) continue;
    const key = `${source}\n${link.predicate}\n${target}`;
    const known = links.get(key);
    if (known) known.count++;
    else links.set(key, { source, predicate: link.predicate, target, count: 1 });
  }
  const linksBySource = groupBy(links.values(), ({ source }) => source);
  return [...groupBy(types, ({ layer }) => layer)].map(([id, own]) => ({
    id,
    hasSchemas: false,
    types: own,
    links: own.flatMap((type) => linksBySource.get(type.id) ?? []),
  }));
}

function describeType(elements: readonly Element[]): SpecType {
  const { layer, type } = at(elements, 0);
  const valuesByName = new Map<string, unknown[]>();
  for (const element of elements) {
    for (const [name, value] of Object.entries(attributesOf(element))) append(valuesByName, name, value);
  }
  return {
    id: `${layer}.${type}`,
    layer,
    type,
    title: type,
    description: '',
    attributes: [...valuesByName].map(([name, values]) => describeAttribute(name, values)),
    attributeSchema: undefined,
  };
}

function describeAttribute(name: string, values: readonly unknown[]): SpecAttribute {
  const types = new Set(values.filter((value) => value !== null).map(jsonType));
  const examples = [...new Set(values.filter(isShortScalar))].slice(0, MAX_EXAMPLES);
  return {
    name,
    required: false,
    ...(types.size > 0 && { type: [...types].join(' or ') }),
    ...(examples.length > 0 && { examples }),
  };
}

function jsonType(value: unknown): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

function isShortScalar(value: unknown): boolean {
  return typeof value === 'string' ? value.length <= MAX_EXAMPLE_LENGTH : typeof value !== 'object';
}
