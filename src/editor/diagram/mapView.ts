/** Checks what is asked of the system map, by its page, by a restored tab or by a command. */
import * as z from 'zod/mini';
import { MAP_OVERLAYS, type MapView } from '../../protocol/systemMap';

const request = z.object({
  overlay: z.optional(z.enum(MAP_OVERLAYS)),
  changeset: z.optional(z.string()),
  highlight: z.optional(z.object({ label: z.string(), ids: z.array(z.string()) })),
});

/** Without an overlay, it shows the highlight or the changeset that is given. */
export function parseMapView(value: unknown): MapView | undefined {
  const { data } = request.safeParse(value);
  if (!data) return undefined;
  const implied = data.highlight ? 'highlight' : data.changeset === undefined ? 'none' : 'changeset';
  return { ...data, overlay: data.overlay ?? implied };
}
