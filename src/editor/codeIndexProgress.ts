/** Shows in the status bar how far the code index is. Nothing waits for it, so it is never a notification. */
import * as vscode from 'vscode';
import type { IndexProgress } from '../code/codeIndex';
import type { Models } from './models';

export function registerCodeIndexProgress(models: Models): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('drbot.codeIndex', vscode.StatusBarAlignment.Left);
  item.name = 'DrBot Code Index';
  item.command = {
    title: 'Open Settings',
    command: 'workbench.action.openWorkspaceSettings',
    arguments: ['drbot.codeIndex'],
  };
  const byRoot = new Map<string, IndexProgress>();
  const subscription = models.onIndexProgress(({ root, ...progress }) => {
    if (progress.done < progress.total) byRoot.set(root, progress);
    else byRoot.delete(root);
    if (byRoot.size === 0) {
      item.hide();
      return;
    }
    const builds = [...byRoot.values()];
    const done = builds.reduce((sum, build) => sum + build.done, 0);
    const total = builds.reduce((sum, build) => sum + build.total, 0);
    item.text = `$(sync~spin) Indexing code ${Math.floor((100 * done) / total)}%`;
    item.tooltip = `DrBot has read ${done} of ${total} source files. Click to open the setting that turns this off.`;
    item.accessibilityInformation = { label: item.tooltip, role: 'button' };
    item.show();
  });
  return vscode.Disposable.from(subscription, item);
}
