/** The Model view: layers, types, elements and changesets of the current model. */
import * as vscode from 'vscode';
import { clip, count } from '../../base/text';
import { hiddenModelNotice } from '../hiddenModels';
import { elementCard } from '../language/hover';
import type { Models } from '../models';
import { treeItem, type TreeNode } from './items';

export function registerModelView(models: Models): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  const view = vscode.window.createTreeView<TreeNode>('drbot.model', {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: treeItem,
      getChildren: (parent) => (parent ? childrenOf(models, parent) : topLevel()),
      async resolveTreeItem(item, node) {
        const model = await models.forRoot(node.root);
        if (!model || node.kind !== 'element') return item;
        item.tooltip = elementCard(node.root, await model.lookup('describeElement', node.id));
        return item;
      },
    },
  });

  async function topLevel(): Promise<TreeNode[]> {
    const model = await models.current();
    view.description = undefined;
    view.message = await hiddenModelNotice(models);
    if (!model) return [];
    const { root } = model.location;
    const { name, elements, layers, changesets } = await model.lookup('outline', undefined);
    view.description = `${clip(name, 60)} · ${count(elements, 'element')}`;
    if (layers.length === 0) view.message ??= 'This model has no elements yet.';
    return [
      ...layers.map((layer): TreeNode => ({ kind: 'layer', root, key: `${root}\nlayer ${layer.id}`, layer })),
      ...(changesets.length > 0
        ? [{ kind: 'changesets', root, key: `${root}\nchangesets`, changesets } as const]
        : []),
    ];
  }

  return vscode.Disposable.from(
    view,
    changed,
    models.onDidChange(() => changed.fire(undefined)),
    models.onDidChangeSources(() => changed.fire(undefined)),
  );
}

async function childrenOf(models: Models, parent: TreeNode): Promise<TreeNode[]> {
  const { root } = parent;
  // Keys let the view keep its open branches across edits. They must be unique, which ids in a model may not be.
  const seen = new Map<string, number>();
  const keyFor = (name: string) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${parent.key}\n${seen.get(name) ?? 0} ${name}`;
  };
  switch (parent.kind) {
    case 'layer':
      return parent.layer.types.map((type) => ({
        ...type,
        kind: 'type',
        root,
        key: keyFor(type.type),
        layer: parent.layer.id,
      }));
    case 'type': {
      const model = await models.forRoot(root);
      const elements =
        (await model?.lookup('elementsOfType', { layer: parent.layer, type: parent.type })) ?? [];
      return elements.map((element) => ({ ...element, kind: 'element', root, key: keyFor(element.id) }));
    }
    case 'changesets':
      return parent.changesets.map((changeset) => ({
        ...changeset,
        kind: 'changeset',
        root,
        key: keyFor(changeset.id),
      }));
    default:
      return [];
  }
}
