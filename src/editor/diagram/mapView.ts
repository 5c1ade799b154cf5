/** Checks what is asked of the system map, by its page, by a restored tab or by a command. */
import * as z from 'zod/mini';
import { MAP_OVERLAYS, type MapView } from '../../protocol/systemMap';

const change = z.union([
  z.object({ op: z.enum(['add', 'update', 'delete']), id: z.string(), name: z.optional(z.string()) }),
  z.object({ op: z.enum(['link', 'unlink']), source: z.string(), predicate: z.string(), target: z.string() }),
]);

const request = z.object({
  overlay: z.optional(z.enum(MAP_OVERLAYS)),
  changeset: z.optional(z.string()),
  highlight: z.optional(
    z.object({ label: z.string(), ids: z.array(z.string()), changes: z.optional(z.array(change)) }),
  ),
});

/** Without an overlay, it shows the highlight or the changeset that is given. */
export function parseMapView(value: unknown): MapView | undefined {
  const { data } = request.safeParse(value);
  if (!data) return undefined;
  const implied = data.highlight ? 'highlight' : data.changeset === undefined ? 'none' : 'changeset';
  return { ...data, overlay: data.overlay ?? implied };
}
