/** Checks for the protocol's values where they come from outside: from a page, or from a history file. */
import * as z from 'zod';
import type { Queued } from '../protocol/chat';
import { MAX_IMAGE_NAME_LENGTH } from '../protocol/images';
import type { Attachment, Entry } from '../protocol/transcript';
import { IMAGE_ID } from './history/imageStore';
import { proposalEntrySchema } from './proposals/proposalSchema';
import { elementRefSchema, resultViewSchema } from './resultViewSchema';

const line = z.int().min(1);

const imageId = z.string().regex(IMAGE_ID, 'expected an id from image.add');

export const imageAttachmentSchema = z.object({
  kind: z.literal('image'),
  id: imageId,
  name: z.string().min(1).max(MAX_IMAGE_NAME_LENGTH),
});

/** Node's decoder skips what is not base64, and would give other bytes than the sender meant. */
export const base64Schema = z.string().refine((data) => !/[^A-Za-z0-9+/=]/.test(data), 'expected base64');

export const attachmentSchema: z.ZodType<Attachment> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('element'), id: z.string().min(1) }),
  z.object({
    kind: z.literal('file'),
    path: z.string().min(1),
    lines: z.tuple([line, line]).optional(),
    cursorLine: line.optional(),
  }),
  z.object({ kind: z.literal('diff'), ref: z.string().optional(), to: z.string().optional() }),
  imageAttachmentSchema,
]);

const id = z.string();
const text = z.string();
const maybe = z.string().optional();
const found = z.boolean();
const diffs = z.array(z.object({ path: text, before: text, after: text })).optional();

const card = elementRefSchema.extend({
  description: text,
  incoming: z.number(),
  outgoing: z.number(),
});

const references = z
  .array(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('element'), text, found, card: card.optional() }),
      z.object({ kind: z.literal('link'), text, found, from: id, predicate: text, to: id }),
      z.object({
        kind: z.literal('file'),
        text,
        found,
        path: text,
        line: z.number().optional(),
        reason: maybe,
      }),
    ]),
  )
  .optional();

const contextItem = z.object({
  kind: z.enum(['element', 'file', 'diff', 'image', 'search', 'query', 'update', 'recap', 'correction']),
  label: text,
  text,
  layer: maybe,
  image: imageId.optional(),
});

const question = z.object({
  question: text,
  header: maybe,
  multiple: z.boolean(),
  options: z.array(z.object({ label: text, description: maybe })),
});

const failure = z.object({
  kind: z.enum(['no-model', 'untrusted', 'unavailable', 'sign-in', 'failed']),
  message: text,
  signIn: z.array(z.object({ id, name: text, description: maybe, runnable: z.boolean() })).optional(),
});

export const queuedSchema: z.ZodType<Queued> = z.object({
  id,
  text,
  attachments: z.array(attachmentSchema),
  labels: z.array(z.object({ label: text, layer: maybe })),
  results: z.array(id),
});

export const entrySchema: z.ZodType<Entry> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('user'),
    id,
    text,
    attachments: z.array(attachmentSchema),
    context: z.array(contextItem),
    results: z.array(id).optional(),
    corrects: maybe,
  }),
  z.object({ kind: z.enum(['text', 'thinking']), id, text, streaming: z.boolean(), references }),
  z.object({
    kind: z.literal('tool'),
    id,
    name: text,
    input: z.unknown().default(null),
    query: maybe,
    command: maybe,
    state: z.enum(['running', 'done', 'failed', 'stopped', 'denied']),
    result: maybe,
    problemCount: z.number().optional(),
    diffs,
    references,
  }),
  z.object({
    kind: z.literal('approval'),
    id,
    tool: text,
    input: z.unknown().default(null),
    command: maybe,
    diffs,
    questions: z.array(question).optional(),
    state: z.enum(['waiting', 'withdrawn', 'allow', 'allowForChat', 'deny']),
    reason: maybe,
    answers: z.record(text, text).optional(),
  }),
  z.object({
    kind: z.literal('query'),
    id,
    name: text,
    input: z.record(text, z.unknown()),
    title: text,
    text,
    failed: z.boolean(),
    commit: maybe,
    toCommit: maybe,
    repair: z.enum(['sync', 'todo']).optional(),
    nothingToReview: z.boolean().optional(),
    fallback: z.boolean().optional(),
    withheld: z.boolean().optional(),
    // A view that only a later version knows leaves the text to be shown.
    view: resultViewSchema.optional().catch(undefined),
    references,
  }),
  z.object({
    kind: z.literal('plan'),
    id,
    steps: z.array(z.object({ text, status: z.enum(['pending', 'in_progress', 'completed']) })),
  }),
  proposalEntrySchema.extend({ references }),
  z.object({ kind: z.literal('notice'), id, text, isWarning: z.boolean().optional() }),
  z.object({
    kind: z.literal('end'),
    id,
    status: z.enum(['complete', 'cancelled', 'error']),
    citations: z.array(
      z.object({ kind: z.enum(['element', 'link', 'file']), text, found, isGone: z.boolean().optional() }),
    ),
    unchecked: z.array(z.object({ text, reason: text })).optional(),
    durationMs: z.number().optional(),
    usage: z.object({ input: z.number(), output: z.number() }).optional(),
    failure: failure.optional(),
  }),
]);
