/** Checks a result's view where it comes from a history file. */
import * as z from 'zod';
import type { ResultView } from '../protocol/resultView';

const text = z.string();
const flag = z.boolean().optional();

export const elementRefSchema = z.object({
  id: text,
  name: text,
  layer: text,
  type: text,
  staged: z.enum(['added', 'updated', 'deleted']).optional(),
  sourceState: z.enum(['file-gone', 'symbol-gone', 'partly-gone', 'outdated', 'unverified']).optional(),
});

export const inputChangesSchema = z.record(text, z.union([text, z.number(), z.boolean(), z.null()]));

const action = z.object({ label: text, changes: inputChangesSchema });
const notes = z.array(z.object({ text, isWarning: flag, action: action.optional() }));

const line = z.array(
  z.union([
    text,
    z.object({ element: elementRefSchema, isAbsent: flag }),
    z.object({ file: text, path: text.optional(), line: z.number().optional() }),
    z.object({ code: text }),
    z.object({ excerpt: text }),
    z.object({ predicate: text }),
    z.object({ value: text, side: z.enum(['before', 'after']) }),
  ]),
);

const item = z.object({
  title: line,
  marks: z.array(z.object({ text, isWarning: flag })).optional(),
  details: z.array(line).optional(),
  action: action.optional(),
});

const group = z.object({
  title: text,
  layer: text.optional(),
  isWarning: flag,
  isOpen: flag,
  facts: z.array(line).optional(),
  items: z.array(item),
  total: z.number(),
});

export const resultViewSchema: z.ZodType<ResultView> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('table'),
    statement: text,
    columns: z.array(text),
    rows: z.array(z.array(z.union([text, z.number(), z.null()]))),
    total: z.number(),
    offset: z.number(),
    notes,
  }),
  z.object({
    kind: z.literal('groups'),
    title: text,
    summary: line,
    facts: z.array(line),
    groups: z.array(group),
    notes,
    actions: z.array(action),
    page: z.object({ offset: z.number(), shown: z.number(), total: z.number() }).optional(),
  }),
]);
