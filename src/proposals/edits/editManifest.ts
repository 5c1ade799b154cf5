/** Keeps the manifest's counts in step with the elements, and writes the manifest of a new model. */
import path from 'node:path';
import { countBy, isRecord } from '../../base/collections';
import { BUILT_IN_LAYERS, canonicalLayer } from '../../model/layers';
import { layerNumber } from '../naming';
import { editDocument } from '../text/entries';
import { blockText } from '../text/yamlText';
import { hasProductLayer, layerFolder, type EditContext } from './editModel';
import type { NetEffect } from './netEffect';

/** The spec whose layout a new model has, where no installed spec names another. */
const NEW_MODEL_SPEC = '0.9.0';

export function editManifest(context: EditContext, effect: NetEffect): void {
  const touched = [...effect.added, ...effect.deleted];
  if (touched.length === 0) return;
  editDocument(context.files.open(context.files.manifest), (manifest) => {
    // Without a list of layers `dr` reads every folder, and a list of only some would hide the rest.
    if (!isRecord(manifest) || !isRecord(manifest.layers)) return manifest;
    const layers = { ...manifest.layers };
    for (const layer of new Set(touched.map((element) => element.layer))) {
      const key = Object.keys(layers).find((name) => canonicalLayer(name) === layer) ?? layer;
      const entry = isRecord(layers[key]) ? layers[key] : layerEntry(context, layer);
      const counts = countsIn(context, effect, layer);
      const types = touched.filter((element) => element.layer === layer).map(({ type }) => type);
      const merged = {
        ...(isRecord(entry.elements) ? entry.elements : counts),
        ...Object.fromEntries(types.map((type) => [type, counts[type]])),
      };
      const elements = Object.fromEntries(
        Object.entries(merged).filter(([, number]) => number !== undefined),
      );
      layers[key] = { ...entry, elements };
    }
    return { ...manifest, layers };
  });
}

export function createManifest(context: EditContext, effect: NetEffect): void {
  const { files, location, spec, now } = context;
  const layers = BUILT_IN_LAYERS.map(({ id }): [string, unknown] => [
    id,
    { ...layerEntry(context, id), elements: countsIn(context, effect, id) },
  ]);
  const manifest = {
    version: '0.1.0',
    schema: 'documentation-robotics-v1',
    spec_version: spec.version ?? NEW_MODEL_SPEC,
    created: now,
    updated: now,
    project: { name: path.basename(location.root), description: '', version: '0.1.0' },
    layers: Object.fromEntries(layers),
  };
  files.open(files.manifest).insertLines(0, blockText(manifest, 0));
}

function layerEntry(context: EditContext, layer: string): Record<string, unknown> {
  return {
    order: layerNumber(layer, hasProductLayer(context.model)),
    name: layer.charAt(0).toUpperCase() + layer.slice(1).replace('-', ' '),
    path: `${layerFolder(context, layer)}/`,
    enabled: true,
  };
}

function countsIn(
  { model }: EditContext,
  { added, deleted }: NetEffect,
  layer: string,
): Record<string, number> {
  const gone = new Set(deleted);
  const kept = model.inLayer(layer).filter((element) => !gone.has(element));
  return countBy([...kept, ...added.filter((element) => element.layer === layer)], ({ type }) => type);
}
