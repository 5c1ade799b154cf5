/** Holds attributes against their type's schema. */
import { Validator, type Schema } from '@cfworker/json-schema';
import { isRecord } from '../../base/collections';
import { clip, some, valueText } from '../../base/text';
import type { SpecAttribute, SpecType } from '../../model/spec/spec';

const MAX_LISTED = 30;

/** Judges only the attributes given, so that faults which the element already had do not count. */
export function invalidAttributes(type: SpecType, given: Readonly<Record<string, unknown>>): string[] {
  if (!type.attributeSchema) return [];
  const schema = structuredClone({ ...type.attributeSchema, required: [] }) as Schema;
  const validator = new Validator(schema, '7', false);
  return Object.entries(given).flatMap(([name, value]) => {
    if (value === null) return [];
    const { valid, errors } = validator.validate({ [name]: value });
    if (valid) return [];
    const attribute = type.attributes.find((each) => each.name === name);
    if (!attribute) {
      const names =
        some(
          type.attributes.map((each) => each.name),
          MAX_LISTED,
        ) || 'none';
      return `${type.id} has no attribute "${clip(name, 60)}". Its attributes are: ${names}.`;
    }
    const cause = errors.findLast(({ keyword }) => !['false', 'additionalProperties'].includes(keyword));
    const remedy = attribute.enum ? `Use ${allowedValuesText(attribute)}.` : clip(cause?.error ?? '');
    return `The attribute "${name}" cannot be ${valueText(JSON.stringify(value), 80)}. ${remedy}`;
  });
}

/** `before` is undefined for a new element. An attribute that was already missing does not count. */
export function missingAttributes(
  type: SpecType,
  after: unknown,
  before: { attributes?: unknown } | undefined,
): string[] {
  if (!type.attributeSchema) return [];
  const has = (attributes: unknown, name: string) => isRecord(attributes) && Object.hasOwn(attributes, name);
  return type.attributes
    .filter(
      ({ name, required }) => required && !has(after, name) && (!before || has(before.attributes, name)),
    )
    .map(
      (attribute) =>
        `${type.id} needs the attribute "${attribute.name}". Give it ${allowedValuesText(attribute)}.`,
    );
}

function allowedValuesText({ enum: values, type = 'any value', description }: SpecAttribute): string {
  if (!values)
    return `a value (${type}${description ? `: ${clip(description, 120).replace(/\.$/, '')}` : ''})`;
  const listed = some(
    values.map((value) => valueText(value, 40)),
    MAX_LISTED,
  );
  return `${type.startsWith('array') ? 'a list of' : 'one of'}: ${listed}`;
}
