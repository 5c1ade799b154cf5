/**
 * Lookups are functions `(context, input) => output` that run where the model lives, for whatever is not a
 * user-facing query. They may be async. Input and output must survive a structured clone.
 */
import { chatLookups } from './chat';
import { editorLookups } from './editor';

export const lookups = { ...chatLookups, ...editorLookups };

type Lookups = typeof lookups;
export type LookupName = keyof Lookups;
export type LookupInput<Name extends LookupName> = Lookups[Name] extends (
  context: never,
  input: infer Input,
) => unknown
  ? Input
  : never;
export type LookupOutput<Name extends LookupName> = Lookups[Name] extends (...args: never[]) => infer Output
  ? Awaited<Output>
  : never;
