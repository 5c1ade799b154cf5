/** The status bar item that names the current model. */
import * as vscode from 'vscode';
import { count } from '../base/text';
import { hiddenModelNotice } from './hiddenModels';
import type { Models } from './models';
import { labelText } from './text/escape';

/** Names the current model and its active changeset. */
export function registerStatusBar(models: Models): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('drbot.model', vscode.StatusBarAlignment.Left);
  item.name = 'DrBot Model';
  const refresh = models.follow('the status bar', 0, async () => {
    const model = await models.current();
    if (!model) {
      item.hide();
      return;
    }
    const { name, elements, changesets } = await model.lookup('outline', undefined);
    const active = changesets.find((changeset) => changeset.active);
    const several = (await models.locations()).length + (await models.hidden()).length > 1;
    const warning = await hiddenModelNotice(models);
    const usualIcon = models.pinned === model.location.root ? 'pinned' : 'type-hierarchy';
    const icon = warning ? 'warning' : usualIcon;
    item.text = `$(${icon}) ${labelText(name, 40)}${active ? `\u2002$(diff) ${labelText(active.name, 30)}` : ''}`;
    item.tooltip = [
      `DrBot model: ${labelText(name)}, ${count(elements, 'element')}`,
      ...(active ? [`Active changeset: ${labelText(active.name)}`] : []),
      ...(warning ? [labelText(warning, 400)] : []),
      several ? 'Click to select another model' : 'Click to show the Model view',
    ].join('\n');
    item.accessibilityInformation = { label: item.tooltip, role: 'button' };
    item.command = several ? 'drbot.selectModel' : 'drbot.model.focus';
    item.show();
  });
  return vscode.Disposable.from(refresh, item);
}
