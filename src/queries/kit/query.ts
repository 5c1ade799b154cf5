/** What a query is, and the inputs that several share. */
import * as z from 'zod/mini';
import { lazy } from '../../base/collections';
import type { ModelContext } from '../../analysis/modelContext';
import { DEFAULT_TRAITS, type QueryTraits } from './traits';

export interface Query<
  Name extends string = string,
  Schema extends z.ZodMiniType = z.ZodMiniType,
  Data = object,
> {
  readonly name: Name;
  /** A few words, for menus and help. */
  readonly summary: string;
  /** For an agent that is choosing a tool. */
  readonly description: string;
  readonly schema: Schema;
  readonly jsonSchema: InputSchema;
  /** The inputs that are given as bare words on a command line, in order. */
  readonly positional: readonly string[];
  /** Command lines, less the query's name. */
  readonly examples: readonly string[];
  readonly traits: QueryTraits<z.output<Schema>, Data>;
  run(context: ModelContext, input: z.output<Schema>): Data | Promise<Data>;
  render(data: Data, input: z.output<Schema>): string;
}

export interface FieldSchema {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  const?: string;
  anyOf?: FieldSchema[];
  items?: FieldSchema;
  minimum?: number;
}

export interface InputSchema extends Record<string, unknown> {
  type: 'object';
  properties: Record<string, FieldSchema>;
  required?: string[];
}

/** A query as its file states it. A trait that is left out has its value in `DEFAULT_TRAITS`. */
type QueryDefinition<Name extends string, Schema extends z.ZodMiniType, Data> = Omit<
  Query<Name, Schema, Data>,
  'jsonSchema' | 'traits'
> & { readonly traits?: Partial<QueryTraits<z.output<Schema>, NoInfer<Data>>> };

export function defineQuery<const Name extends string, Schema extends z.ZodMiniType, Data extends object>(
  query: QueryDefinition<Name, Schema, Data>,
): Query<Name, Schema, Data> {
  const inputs = lazy(() => (query.traits?.readsOnlyModel ? withRevision(query.schema) : query.schema));
  const jsonSchema = lazy(() => {
    const schema = z.toJSONSchema(inputs(), {
      io: 'input',
      // Implicit bounds are left out, as they would only cost an agent tokens.
      override: ({ jsonSchema: field }) => {
        if (field.maximum === Number.MAX_SAFE_INTEGER) delete field.maximum;
        if (field.minimum === 0) delete field.minimum;
        if (field.minLength === 1) delete field.minLength;
      },
    });
    // Some clients refuse a dialect that they do not know, and nothing here depends on one.
    return Object.fromEntries(Object.entries(schema).filter(([key]) => key !== '$schema')) as InputSchema;
  });
  return {
    ...query,
    traits: { ...DEFAULT_TRAITS, ...query.traits },
    get schema() {
      return inputs();
    },
    get jsonSchema() {
      return jsonSchema();
    },
  };
}

/** Adds `at`. `runQuery` acts on it, so the query's own type of input need not have it. */
function withRevision<Schema extends z.ZodMiniType>(schema: Schema): Schema {
  if (!(schema instanceof z.ZodMiniObject)) return schema;
  const extended: z.ZodMiniType = z.extend(schema as z.ZodMiniObject, {
    at: optionalText('As of this git ref or date'),
  });
  return extended as Schema;
}

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export const text = () => z.string().check(z.minLength(1));
export const optionalText = (description: string) => described(z.optional(text()), description);
export const flag = (description: string) => described(z.optional(z.boolean()), description);

export const elementInput = described(text(), "An element's id, UUID or unique name");
export const layerInput = optionalText('Only this layer, such as application or data-model');
export const typeInput = optionalText('Only this element type, such as requirement');
export const depthInput = described(
  z._default(z.union([z.int().check(z.minimum(1)), z.literal('all')]), 2),
  'How many links to follow, or "all"',
);
export const linksInput = described(
  z._default(z.enum(['all', 'declared']), 'all'),
  '"declared" leaves out links written inside elements',
);

/** The inputs of every query. */
export function commonInputs(limit = 50) {
  return {
    base: flag('Leave out the active changeset'),
    limit: described(z._default(z.int().check(z.minimum(1)), limit), 'Most items'),
    offset: described(z._default(z.int().check(z.minimum(0)), 0), 'Items to skip'),
  };
}

export const usualInputs = commonInputs();
