/** Building blocks for reading what agents send, which grows with every version. */
import * as z from 'zod';

/** An optional field. An invalid value becomes undefined, and the rest of the message is still read. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

/** A list without the entries that fail the schema. */
export const validItems = <T extends z.ZodType>(schema: T) =>
  z.array(lenient(schema)).transform((entries) => entries.filter((entry) => entry !== undefined));

export const maybeText = lenient(z.string());
export const count = z.number().catch(0);
export const record = z.record(z.string(), z.unknown());
