/** Checks what is asked of the diagram, by its page, by a restored tab or by a command. */
import * as z from 'zod/mini';
import { DIAGRAM_DIRECTIONS, DIAGRAM_MODES, type DiagramView } from '../../protocol/diagram';

const lenient = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.optional(schema), undefined);

const request = z.object({
  id: z.string(),
  mode: lenient(z.enum(DIAGRAM_MODES)),
  to: lenient(z.string()),
  depth: lenient(z.union([z.literal('all'), z.pipe(z.coerce.number(), z.int().check(z.minimum(1)))])),
  direction: lenient(z.enum(DIAGRAM_DIRECTIONS)),
  links: lenient(z.enum(['all', 'declared'])),
});

/**
 * With a mode, whatever is left out defaults as in the query of that name, so that the diagram shows what the
 * query's result listed. Without, it is the element's direct neighbours on both sides.
 */
export function parseView(value: unknown): DiagramView | undefined {
  const { data } = request.safeParse(value);
  if (!data) return undefined;
  const { mode, depth, direction } = data;
  return {
    ...data,
    mode: mode ?? 'impact',
    depth: depth ?? (mode ? 2 : 1),
    direction: direction ?? (mode === 'impact' ? 'up' : 'both'),
  };
}
