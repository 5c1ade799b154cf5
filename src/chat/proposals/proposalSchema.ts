/** Checks a proposal's card as it comes from a history file. */
import * as z from 'zod';
import { PROPOSAL_STATES } from '../../protocol/proposalCard';

const text = z.string();
const index = z.int().min(0);
const element = z.object({ id: text, name: text, layer: text, type: text });
const summaryParts = z.array(z.union([text, element])).optional();

export const proposalEntrySchema = z.object({
  kind: z.literal('proposal'),
  id: text,
  origin: text,
  title: text,
  state: z.enum(PROPOSAL_STATES),
  operations: z.array(z.unknown()),
  problems: z.array(z.object({ operation: index.optional(), message: text })),
  changes: z.array(
    z.object({
      operation: index,
      op: z.enum(['add', 'update', 'delete', 'link', 'unlink']),
      layer: text,
      summary: text,
      summaryParts,
      details: z.array(text),
      shortDetails: z.array(text).optional(),
      reason: text.optional(),
      needs: z.array(index),
      elements: z.array(text),
    }),
  ),
  target: z.union([
    z.object({ kind: z.literal('model') }),
    z.object({ kind: z.literal('new') }),
    z.object({ kind: z.literal('changeset'), name: text }),
  ]),
  warnings: z.array(text),
  warningCauses: z.array(z.object({ warning: text, operations: z.array(index) })).optional(),
  checked: text,
  fingerprint: text,
  open: z.array(z.object({ summary: text, summaryParts, element: text.optional(), file: text.optional() })),
  unticked: z.array(index),
  refusal: text.optional(),
  undo: z
    .object({
      files: z.array(z.object({ file: text, before: text.nullable(), afterHash: text.nullable() })),
      newFolders: z.array(text),
    })
    .optional(),
  isUnreported: z.boolean().optional(),
});
