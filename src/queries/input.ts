/** Checks a query's input, which comes as JSON from an agent or as words from a person. */
import { isRecord } from '../base/collections';
import { QueryError } from './errors';
import type { FieldSchema, Query } from './kit/query';
import { clip, valueText } from '../base/text';

/** Agents send `"3"` for 3 and null for nothing, and both are taken as meant. */
export function parseInput(query: Query, input: unknown): unknown {
  const given = input ?? {};
  if (!isRecord(given)) throw usageError(query, 'The input must be an object.');
  const direct = query.schema.safeParse(given);
  if (direct.success) return direct.data;

  const { properties } = query.jsonSchema;
  const values = new Map<string, unknown>();
  for (const [name, value] of Object.entries(given)) {
    const field = fieldOf(query, name);
    if (value !== null && value !== undefined && value !== '') values.set(name, coerce(field, value));
  }
  const result = query.schema.safeParse(Object.fromEntries(values));
  if (result.success) return result.data;
  const name = String(result.error.issues[0]?.path[0]);
  const field = properties[name] ?? {};
  if (!values.has(name)) throw usageError(query, `"${name}" is missing. ${field.description ?? ''}.`);
  throw usageError(
    query,
    `"${name}" must be ${describeExpected(field)}, not ${valueText(JSON.stringify(values.get(name)), 80)}.`,
  );
}

/**
 * Turns `["some.id", "--depth", "3"]` into a query's input, or throws a `QueryError`. Spare words join the last
 * positional input, so a name or a sentence needs no quotes. Two inputs of several words are parted by `to`.
 */
export function inputFromWords(query: Query, words: readonly string[]): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  const bare: string[] = [];
  const rest = [...words];
  while (rest.length > 0) {
    const word = rest.shift() ?? '';
    const [, name, attached] = /^--([a-z][\w-]*)(?:=([^]*))?$/i.exec(word) ?? [];
    if (word === '--') bare.push(...rest.splice(0));
    else if (name === undefined) bare.push(word);
    else {
      const field = fieldOf(query, name);
      const value = attached ?? (field.type === 'boolean' ? true : rest.shift());
      if (value === undefined)
        throw usageError(query, `--${name} needs a value: ${describeExpected(field)}.`);
      input[name] = coerce(field, value);
    }
  }
  const unfilled = query.positional.filter((name) => !(name in input));
  const values = groupWords(query, unfilled.length, bare);
  for (const [index, name] of unfilled.slice(0, values.length).entries()) input[name] = values[index];
  parseInput(query, input);
  return input;
}

/** Turns what was typed after a query's name into its input, or throws a `QueryError`. */
export function inputFromLine(query: Query, line: string): Record<string, unknown> {
  return inputFromWords(query, query.traits.isVerbatim ? verbatimWords(query, line) : splitWords(line));
}

/** Only the query's own options, at either end of the line, are taken out. Quotes around the rest are dropped. */
function verbatimWords(query: Query, line: string): string[] {
  const option = Object.entries(query.jsonSchema.properties)
    .map(([name, { type }]) => (type === 'boolean' ? `--${name}` : `--${name}[= ]\\S+`))
    .join('|');
  const leading = new RegExp(`^(?:(?:${option})\\s+)*`).exec(line.trim())?.[0] ?? '';
  const rest = line.trim().slice(leading.length);
  const trailing = new RegExp(`(?:(?<=\\S)\\s+(?:${option}))+$`).exec(rest)?.[0] ?? '';
  const text = rest.slice(0, rest.length - trailing.length);
  const unquoted = /^(?:```\w*\n([^]*)```|(["'`])([^]*)\2)$/.exec(text);
  return [...splitWords(leading + trailing), '--', unquoted?.[1] ?? unquoted?.[3] ?? text];
}

/** Splits a typed line at spaces. Quotes group words only at a word's edges, so an apostrophe is just a letter. */
export function splitWords(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|“([^”]*)”(?!\S)|\S+/g)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? match[0],
  );
}

/** Such as `trace <id>` or `list [layer]`. */
export function usageOf({ name, positional, jsonSchema }: Query): string {
  return [
    name,
    ...positional.map((input) => (jsonSchema.required?.includes(input) ? `<${input}>` : `[${input}]`)),
  ].join(' ');
}

function groupWords(query: Query, slots: number, words: readonly string[]): readonly string[] {
  if (words.length <= slots) return words;
  if (slots === 0) throw usageError(query, spareWordsMessage(query, words.join(' ')));
  if (slots === 1) return [words.join(' ')];
  const [at, another] = words.flatMap((word, index) =>
    /^(to|->|→)$/.test(word) && index > 0 && index < words.length - 1 ? [index] : [],
  );
  if (at === undefined || another !== undefined)
    throw usageError(query, 'Put quotes around each name that has spaces, or one "to" between the two.');
  return [words.slice(0, at).join(' '), words.slice(at + 1).join(' ')];
}

function spareWordsMessage(query: Query, spare: string): string {
  const [option] =
    Object.entries(query.jsonSchema.properties).find(([, field]) => field.enum?.includes(spare)) ?? [];
  const advice = option === undefined ? '' : ` Did you mean --${option} ${spare}?`;
  return `"${clip(spare, 80)}" is not expected.${advice}`;
}

function fieldOf(query: Query, name: string): FieldSchema {
  const { properties } = query.jsonSchema;
  const field = Object.hasOwn(properties, name) ? properties[name] : undefined;
  if (!field) throw usageError(query, `There is no input "${clip(name, 80)}".`);
  return field;
}

function coerce(field: FieldSchema, value: unknown): unknown {
  const accepts = (type: string) => (field.anyOf ?? [field]).some((choice) => choice.type === type);
  if (typeof value === 'number') return accepts('integer') ? value : String(value);
  if (typeof value !== 'string') return value;
  if (field.type === 'array') return listFromJson(value);
  if (accepts('integer') && /^\d+$/.test(value)) return Number(value);
  return accepts('boolean') && /^(true|false)$/.test(value) ? value === 'true' : value;
}

/** Agents and people give a list as its JSON too. Text that is not JSON is returned, for the schema to refuse. */
function listFromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function describeExpected(field: FieldSchema): string {
  if (field.anyOf) return field.anyOf.map(describeExpected).join(' or ');
  if (field.const !== undefined) return `"${field.const}"`;
  if (field.enum) return `one of ${field.enum.join(', ')}`;
  if (field.items?.type === 'object') return 'a list of objects, as JSON';
  if (field.type === 'integer') return `a whole number from ${field.minimum ?? 0}`;
  if (field.type === 'boolean') return 'true or false';
  return field.type === 'array' ? 'a short list of texts' : 'text';
}

function usageError(query: Query, cause: string): QueryError {
  const options = Object.keys(query.jsonSchema.properties).filter((name) => !query.positional.includes(name));
  return new QueryError(
    'usage',
    `${cause}\nUsage: ${usageOf(query)}, with the options ${options.join(', ')}.`,
  );
}
