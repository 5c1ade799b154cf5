/** Building blocks for reading what agents send, which grows with every version. */
import * as z from 'zod';

/** A field that DrBot can do without never costs it the message. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

/** The entries of a list that fit. */
export const fitting = <T extends z.ZodType>(schema: T) =>
  z.array(lenient(schema)).transform((entries) => entries.filter((entry) => entry !== undefined));

export const maybeText = lenient(z.string());
export const count = z.number().catch(0);
export const record = z.record(z.string(), z.unknown());
