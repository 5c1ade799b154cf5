/** Reads `manifest.yaml` or the JSON layout's `manifest.json`. */
import { isRecord } from '../../base/collections';
import { canonicalLayer } from '../layers';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Manifest } from '../types';
import { memberLike, proseOf, textLike } from './keys';

/** `name` is empty if the manifest gives none. */
export function readManifest(parsed: Parsed): Manifest {
  for (const root of parsed.roots) {
    if (isRecord(root.value)) continue;
    parsed.report(
      'invalid',
      root.line,
      'A manifest must be a mapping, with keys such as project and layers.',
    );
  }
  const top = (key: string) => parsed.roots.map((root) => memberLike(root, key)).findLast(Boolean);
  const project = top('project');
  const layers = top('layers')?.children ?? [];
  const codebase = top('codebasepath') ?? memberLike(project, 'codebasepath');
  const codebasePath = textOf(codebase?.value);
  if (codebase && codebase.children.length > 0) {
    parsed.report(
      'invalid',
      codebase.line,
      `"${codebase.key}" must name one folder, so it is left out. Correct it.`,
    );
  }
  return {
    name: textLike(project, 'name') ?? textOf(top('name')?.value) ?? textOf(project?.value) ?? '',
    description: proseOf(memberLike(project, 'description')) ?? proseOf(top('description')) ?? '',
    specVersion: textOf(top('specversion')?.value),
    layers: layers.map(layerName),
    disabledLayers: layers
      .filter((layer) => /^(false|no|off)$/i.test(textLike(layer, 'enabled') ?? ''))
      .map(layerName),
    elementCounts: layers.map((layer) => ({
      layer: layerName(layer),
      elements: sumOf(member(layer, 'elements')),
      line: layer.line,
    })),
    codebase:
      codebase && codebasePath !== undefined ? { path: codebasePath, line: codebase.line } : undefined,
    externalModels: modelNames(top('models')),
  };
}

function layerName(node: Node): string {
  return canonicalLayer(node.key || (textOf(node.value) ?? textLike(node, 'name') ?? ''));
}

function sumOf(node: Node | undefined): number {
  if (typeof node?.value === 'number') return node.value;
  return (node?.children ?? []).reduce((sum, child) => sum + sumOf(child), 0);
}

/** `dr` writes a mapping by name. A list of names, or of mappings with a name, is read too. */
function modelNames(models: Node | undefined): string[] {
  const names = isRecord(models?.value)
    ? models.children.map(({ key }) => key)
    : itemsOf(models).flatMap(
        (item) => textOf(item.value) ?? textLike(item, 'name', 'id') ?? item.children[0]?.key ?? [],
      );
  return names.map((name) => name.replace(/^@/, '').toLowerCase());
}
