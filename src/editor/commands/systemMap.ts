/** Show System Map. */
import { parseMapView } from '../diagram/mapView';
import { withRoot } from '../diagram/pictureRequests';
import type { EditorCommand } from './services';
import { requireModelAt } from './targets';

/** It takes `{ root, highlight: { label, ids } }`. Without a root it is the current model. */
export const showSystemMap: EditorCommand = async ({ models, systemMap }, argument) => {
  const view = parseMapView(argument ?? {});
  if (!view) {
    throw new Error(
      'Show System Map was given an argument that it cannot use. Pass { root, highlight: { label, ids } }, or nothing.',
    );
  }
  systemMap.show(await requireModelAt(models, withRoot.safeParse(argument).data?.root), view);
};
