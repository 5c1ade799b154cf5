/** Reads `manifest.yaml` or the JSON layout's `manifest.json`. */
import { isRecord } from '../../base/collections';
import { canonicalLayer } from '../layers';
import { member, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Manifest } from '../types';

/** `name` is empty if the manifest gives none. */
export function readManifest(parsed: Parsed): Manifest {
  for (const root of parsed.roots) {
    if (!isRecord(root.value))
      parsed.report(
        'invalid',
        root.line,
        'A manifest must be a mapping, with keys such as project and layers.',
      );
  }
  const top = (key: string) => parsed.roots.map((root) => member(root, key)).findLast(Boolean);
  const about = (key: string) => textOf(member(top('project'), key)?.value) ?? textOf(top(key)?.value) ?? '';
  const layers = top('layers')?.children ?? [];
  return {
    name: about('name'),
    description: about('description'),
    specVersion: textOf((top('spec_version') ?? top('specVersion'))?.value),
    layers: layers.map(layerName),
    disabledLayers: layers
      .filter((layer) => /^(false|no|off)$/i.test(textOf(member(layer, 'enabled')?.value) ?? ''))
      .map(layerName),
  };
}

function layerName(node: Node): string {
  return canonicalLayer(node.key || (textOf(node.value) ?? textOf(member(node, 'name')?.value) ?? ''));
}
