/**
 * What can be said of each query without running it, as plain data. The extension's bundle holds this module's value
 * in place of its code (see `esbuild.mjs`), so that the host never compiles what only the model's worker runs.
 */
import { catalogue, usageOf } from './catalogue';
import type { InputSchema } from './kit/query';
import type { QueryTraits } from './kit/traits';

export interface QueryFacts extends Pick<QueryTraits, 'diagram' | 'review' | 'proposalTitle'> {
  readonly name: string;
  readonly summary: string;
  readonly description: string;
  readonly usage: string;
  readonly positional: readonly string[];
  readonly jsonSchema: InputSchema;
}

/** By name, in the catalogue's order. */
export const catalogueFacts: ReadonlyMap<string, QueryFacts> = new Map(
  catalogue.map((query) => {
    const { name, summary, description, positional, jsonSchema } = query;
    const { diagram, review, proposalTitle } = query.traits;
    const usage = usageOf(query);
    return [
      name,
      { name, summary, description, usage, positional, jsonSchema, diagram, review, proposalTitle },
    ];
  }),
);
