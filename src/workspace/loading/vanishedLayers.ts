/** Distinguishes a layer whose files have gone from one that never had any. */
import type { Model } from '../../model/model';
import type { Manifest, Problem, VanishedLayer } from '../../model/types';
import type { ScannedFile } from './scan';

/**
 * The layers that have no file with anything in it, though the manifest counts elements in them or `previous` had some.
 * `dr` counts anew at each write, so a layer that it has emptied stops being one of these.
 */
export function findVanishedLayers(
  files: readonly ScannedFile[],
  manifest: Manifest,
  previous?: Model,
): VanishedLayer[] {
  const filled = new Set(
    files.flatMap(({ role, size }) => (role.kind === 'elements' && size > 0 ? role.layer : [])),
  );
  const vanished = new Map<string, VanishedLayer>();
  if (previous) {
    const { base } = previous;
    for (const { id } of base.layers) {
      const elements = base.inLayer(id).length;
      if (elements > 0) vanished.set(id, { layer: id, elements, evidence: 'previous-load' });
    }
    for (const layer of base.vanishedLayers)
      if (layer.evidence === 'previous-load') vanished.set(layer.layer, layer);
  }
  for (const { layer, elements, line } of manifest.elementCounts) {
    if (elements > 0) vanished.set(layer, { layer, elements, evidence: 'manifest', line });
    else if (countedBefore(previous, layer)) vanished.delete(layer);
  }
  return [...vanished.values()].filter(
    ({ layer }) => !filled.has(layer) && !manifest.disabledLayers.includes(layer),
  );
}

function countedBefore(previous: Model | undefined, layer: string): boolean {
  return (
    previous?.manifest.elementCounts.some((count) => count.layer === layer && count.elements > 0) ?? false
  );
}

/** Only a layer that the manifest counts is reported as a problem. A user may well have deleted a layer that it does not count. */
export function vanishedLayerProblem(
  manifestFile: string,
  { layer, elements, line }: VanishedLayer,
): Problem[] {
  if (line === undefined) return [];
  const message = `The ${layer} layer has no files, though its count of elements here is ${elements}. Restore its files, or remove the count.`;
  return [{ kind: 'invalid', file: manifestFile, line, message }];
}
