/** The whole model as the system map draws it. */
import type { ModelContext } from '../../analysis/modelContext';
import { groupBy } from '../../base/collections';
import { clip } from '../../base/text';
import { layerRank } from '../../model/layers';
import type { MapContent, MapElement, MapGraph, MapLink, MapView } from '../../protocol/systemMap';
import { linkKey } from './systemMapHighlight';
import { openChangesets, overlayOf, type Overlay } from './systemMapOverlays';

const MAX_DESCRIPTION_LENGTH = 200;

export async function systemMap(context: ModelContext, view: MapView): Promise<MapContent> {
  const overlay = await overlayOf(context, view);
  const { marks, summary, isUnavailable } = overlay;
  return {
    name: context.model.name,
    graph: graphOf(overlay),
    overlay: { marks, summary, ...(isUnavailable && { isUnavailable }) },
    changesets: openChangesets(context.model).map(({ id, name }) => ({ id, name })),
  };
}

/** An element is listed without its layer, which also spares a plain map the check of every source. */
function graphOf({ model, absent = [], extraLinks = [] }: Overlay): MapGraph {
  const elements = new Map<string, { layer: string; element: MapElement }>();
  for (const { id, name, layer, type } of absent) {
    elements.set(id, { layer, element: { id, name, type, description: '', isAbsent: true } });
  }
  for (const each of model.elements) {
    const { id, name, layer, type, description } = model.resolve(each.id) ?? each;
    elements.set(id, {
      layer,
      element: { id, name, type, description: clip(description, MAX_DESCRIPTION_LENGTH) },
    });
  }
  const layers = [...groupBy(elements.values(), ({ layer }) => layer)]
    .map(([id, members]) => ({ id, elements: members.map(({ element }) => element) }))
    .sort((a, b) => layerRank(a.id) - layerRank(b.id));

  const modelled = model.links.map(({ source, target, predicate, staged }): MapLink => ({
    source,
    target,
    predicate,
    ...(staged && { mark: staged }),
  }));
  const hasBothEnds = ({ source, target }: MapLink) => elements.has(source) && elements.has(target);
  const links = modelled.filter(hasBothEnds);
  const replaced = new Set(extraLinks.map(linkKey));
  const kept = replaced.size === 0 ? links : links.filter((link) => !replaced.has(linkKey(link)));
  return {
    layers,
    links: [...kept, ...extraLinks.filter(hasBothEnds)],
    undrawnLinks: modelled.length - links.length,
  };
}
