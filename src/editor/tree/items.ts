/** How each node of the Model view looks. */
import * as vscode from 'vscode';
import { clip } from '../../base/text';
import { isCodeGone, marksOf, SOURCE_STATE_LABELS, type ElementRef } from '../../protocol/element';
import type { ElementEntry, Outline } from '../../service/lookups/outline';

type Layer = Outline['layers'][number];

/** `root` and `id` make an element or changeset node a valid argument for the commands. */
export type TreeNode = { root: string; key: string } & (
  | { kind: 'layer'; layer: Layer }
  | ({ kind: 'type'; layer: string } & Layer['types'][number])
  | ({ kind: 'element' } & ElementEntry)
  | { kind: 'changesets'; changesets: Outline['changesets'] }
  | ({ kind: 'changeset' } & Outline['changesets'][number])
);

const LAYER_ICONS = new Map(
  Object.entries({
    motivation: 'target',
    business: 'briefcase',
    product: 'package',
    security: 'shield',
    application: 'extensions',
    technology: 'server',
    api: 'plug',
    'data-model': 'json',
    'data-store': 'database',
    ux: 'layout',
    navigation: 'compass',
    apm: 'pulse',
    testing: 'beaker',
  }),
);

const STAGED_ICONS = {
  added: ['diff-added', 'gitDecoration.addedResourceForeground'],
  updated: ['diff-modified', 'gitDecoration.modifiedResourceForeground'],
  deleted: ['diff-removed', 'gitDecoration.deletedResourceForeground'],
} as const;

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const icon = (name: string, colour?: string) =>
  new vscode.ThemeIcon(name, colour === undefined ? undefined : new vscode.ThemeColor(colour));
const counts = ({ count, staged }: { count: number; staged: number }) =>
  staged > 0 ? `${count} · ${staged} staged` : String(count);

export function layerIcon(layer: string): vscode.ThemeIcon {
  return icon(LAYER_ICONS.get(layer) ?? 'layers');
}

export function treeItem(node: TreeNode): vscode.TreeItem {
  return Object.assign(
    new vscode.TreeItem(''),
    { id: node.key, contextValue: node.kind },
    appearanceOf(node),
  );
}

function elementIcon(element: ElementRef): vscode.ThemeIcon {
  if (element.staged) {
    const [name, colour] = STAGED_ICONS[element.staged];
    return icon(name, colour);
  }
  if (isCodeGone(element)) return icon('warning', 'list.warningForeground');
  const hasDrifted = element.sourceState !== undefined && element.sourceState !== 'unverified';
  return hasDrifted ? icon('info') : icon('circle-small-filled');
}

function appearanceOf(node: TreeNode): Partial<vscode.TreeItem> {
  const run = (command: string) => ({ command, title: 'Open', arguments: [node] });
  switch (node.kind) {
    case 'layer': {
      const { id, title, purpose } = node.layer;
      const look = { label: clip(title), description: counts(node.layer), tooltip: clip(purpose) };
      return { ...look, iconPath: layerIcon(id), collapsibleState: Collapsed };
    }
    case 'type':
      return {
        label: clip(node.type) || 'untyped',
        description: counts(node),
        tooltip: '',
        iconPath: icon('tag'),
        collapsibleState: node.count <= 3 ? Expanded : Collapsed,
      };
    case 'element': {
      const sourceLabel = node.sourceState && SOURCE_STATE_LABELS[node.sourceState];
      return {
        label: clip(node.name),
        description: [node.staged, sourceLabel].filter(Boolean).join(' · '),
        iconPath: elementIcon(node),
        contextValue: node.hasSource ? 'elementWithSource' : 'element',
        accessibilityInformation: { label: [clip(node.name), ...marksOf(node)].join(', ') },
        command: run('drbot.goToDefinition'),
      };
    }
    case 'changesets': {
      const description = `${node.changesets.length}${node.changesets[0]?.active ? ' · 1 active' : ''}`;
      return {
        label: 'Changesets',
        description,
        tooltip: '',
        iconPath: icon('diff'),
        collapsibleState: Collapsed,
      };
    }
    case 'changeset':
      return {
        label: clip(node.name),
        description: node.active ? 'active' : clip(node.status),
        tooltip: clip(node.description),
        iconPath: node.active
          ? icon(...STAGED_ICONS.updated)
          : icon(node.status === 'committed' ? 'check' : 'circle-outline'),
        command: run('drbot.openChangeset'),
      };
  }
}
