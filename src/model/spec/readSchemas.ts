/** Reads the schemas in one layer's file of a spec, such as `application.json`. */
import { isRecord } from '../../base/collections';
import { canonicalId, canonicalLayer } from '../layers';
import { textOf } from '../syntax/node';
import type { SpecAttribute, SpecLayer, SpecLink, SpecType } from './spec';

/** Returns undefined for a file that describes no layer, such as `base.json`. */
export function readSchemas(name: string, data: unknown): SpecLayer | undefined {
  if (!isRecord(data) || !isRecord(data.nodeSchemas)) return undefined;
  const id = canonicalLayer(textOf(recordOf(data.layer).id) ?? name);
  return {
    id,
    hasSchemas: true,
    types: Object.entries(data.nodeSchemas).map(([type, schema]) => readType(id, type, recordOf(schema))),
    links: Object.values(recordOf(data.relationshipSchemas)).flatMap((schema) => readLink(recordOf(schema))),
  };
}

function readType(layer: string, type: string, schema: Record<string, unknown>): SpecType {
  const attributeSchema = recordOf(recordOf(schema.properties).attributes);
  const required: unknown[] = Array.isArray(attributeSchema.required) ? attributeSchema.required : [];
  return {
    id: `${layer}.${type}`,
    layer,
    type,
    title: textOf(schema.title) ?? type,
    description: textOf(schema.description) ?? '',
    attributes: Object.entries(recordOf(attributeSchema.properties)).map(([name, attribute]) =>
      readAttribute(name, required.includes(name), recordOf(attribute)),
    ),
    attributeSchema,
  };
}

function readAttribute(name: string, required: boolean, schema: Record<string, unknown>): SpecAttribute {
  const items = recordOf(schema.items);
  const type = [typeName(schema), typeName(items)].filter(Boolean).join(' of ');
  const description = textOf(schema.description);
  const allowed = allowedValues(schema) ?? allowedValues(items);
  return {
    name,
    required,
    ...(type && { type }),
    ...(description && { description }),
    ...(allowed && { enum: allowed }),
  };
}

function typeName({ type }: Record<string, unknown>): string | undefined {
  return Array.isArray(type) ? type.join(' or ') : textOf(type);
}

function allowedValues(schema: Record<string, unknown>): unknown[] | undefined {
  if ('const' in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

function readLink(schema: Record<string, unknown>): SpecLink[] {
  const source = textOf(schema.source_spec_node_id);
  const predicate = textOf(schema.predicate);
  const target = textOf(schema.destination_spec_node_id);
  if (source === undefined || predicate === undefined || target === undefined) return [];
  const link = { source: canonicalId(source), predicate, target: canonicalId(target) };
  const cardinality = textOf(schema.cardinality) ?? 'many-to-many';
  return [cardinality === 'many-to-many' ? link : { ...link, cardinality }];
}

function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}
