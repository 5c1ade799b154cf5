/** Checks the shape of operations, which come from agents, files and pages. */
import * as z from 'zod/mini';
import { isRecord } from '../base/collections';
import { valueText } from '../base/text';
import type { Operation } from '../protocol/proposal';

export const MAX_OPERATIONS = 10_000;

const word = z.string().check(z.trim(), z.minLength(1));
const reason = z.optional(z.string());
const fields = {
  description: z.optional(z.string().check(z.trim())),
  attributes: z.optional(z.record(z.string(), z.json())),
  sources: z.optional(z.array(z.strictObject({ file: word, symbol: z.optional(word) }))),
  reason,
};
const link = { source: word, predicate: word, target: word, reason };

const SCHEMAS = {
  add: z.strictObject({
    op: z.literal('add'),
    layer: word,
    type: word,
    name: word,
    id: z.optional(word),
    ...fields,
  }),
  update: z.strictObject({ op: z.literal('update'), id: word, name: z.optional(word), ...fields }),
  delete: z.strictObject({ op: z.literal('delete'), id: word, reason }),
  link: z.strictObject({ op: z.literal('link'), ...link }),
  unlink: z.strictObject({ op: z.literal('unlink'), ...link }),
} satisfies Record<Operation['op'], z.ZodMiniType<Operation>>;

const EXPECTED: Record<string, string> = {
  description: 'text, or "" for none',
  reason: 'text',
  attributes: 'an object of names and values',
  sources: 'a list of { "file", "symbol"? }',
};

/**
 * Returns a message for each thing that is wrong with an operation's shape. A faulty operation comes back without its
 * faulty fields if it still means something, so that the rest of it can be checked.
 */
export function parseOperation(value: unknown): { operation?: Operation; faults: string[] } {
  if (!isRecord(value) || !isOperationName(value.op)) {
    const names = Object.keys(SCHEMAS).join(', ');
    return {
      faults: [`${valueText(value, 80)} is no operation. Give an object whose "op" is one of: ${names}.`],
    };
  }
  const schema = SCHEMAS[value.op];
  const result = z.safeParse(schema, value);
  if (result.success) return { operation: result.data, faults: [] };

  const known = Object.keys(schema.shape).filter((key) => key !== 'op');
  const faults = result.error.issues.map((issue) => {
    if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
      const keys = issue.keys.map((key) => valueText(JSON.stringify(key), 60)).join(', ');
      return `${keys} is not known here. This operation takes: ${known.join(', ')}.`;
    }
    const key = String(issue.path[0]);
    if (value[key] === undefined) return `"${key}" is missing. Add it.`;
    return `"${key}" must be ${EXPECTED[key] ?? 'text that is not blank'}, not ${valueText(value[key], 80) || 'blank'}.`;
  });
  const faulty = new Set(result.error.issues.map(({ path }) => path[0]));
  const sound = Object.entries(value).filter(([key]) => Object.hasOwn(schema.shape, key) && !faulty.has(key));
  // What is left of an update may change nothing, which is no second fault.
  const rest = value.op === 'update' ? undefined : z.safeParse(schema, Object.fromEntries(sound)).data;
  return { operation: rest, faults: [...new Set(faults)] };
}

/** Takes a proposal or a bare list. Returns undefined for anything else. */
export function operationsOf(value: unknown): unknown[] | undefined {
  const list = isRecord(value) ? value.operations : value;
  return Array.isArray(list) ? (list as unknown[]) : undefined;
}

function isOperationName(name: unknown): name is Operation['op'] {
  return typeof name === 'string' && Object.hasOwn(SCHEMAS, name);
}
