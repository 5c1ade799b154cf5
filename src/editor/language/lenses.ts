/** Above source code, the elements that it implements and how many depend on each. */
import * as vscode from 'vscode';
import { groupBy } from '../../base/collections';
import { count } from '../../base/text';
import type { Lens } from '../../service/lookups/sourceFiles';
import type { Models } from '../models';
import { labelText } from '../text/escape';
import { findSymbol } from '../text/symbols';

const MAX_ON_A_LINE = 3;

export function registerLenses(models: Models): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changed.event,
    async provideCodeLenses(document) {
      if (!vscode.workspace.getConfiguration('drbot', document).get('codeLens')) return [];
      const file = document.uri.fsPath;
      const all = (await models.forFile(file)).map(async (model) =>
        place(document, model.location.root, await model.lookup('lenses', file)),
      );
      return (await Promise.all(all)).flat();
    },
  };
  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    models.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('drbot.codeLens') && changed.fire(),
    ),
  );
}

function place(document: vscode.TextDocument, root: string, lenses: Lens[]): vscode.CodeLens[] {
  const lines = lenses.length > 0 ? document.getText().split('\n') : [];
  const byLine = groupBy(lenses, ({ symbol }) =>
    symbol === undefined ? 0 : (findSymbol(lines, symbol) ?? 0),
  );
  return [...byLine].flatMap(([line, group]) => {
    const distinct = [...new Map(group.map((lens) => [lens.id, lens])).values()];
    distinct.sort((a, b) => b.dependents - a.dependents);
    const rest = distinct.length > MAX_ON_A_LINE ? distinct.splice(MAX_ON_A_LINE - 1) : [];
    const more = {
      title: `${rest.length} more elements`,
      command: 'drbot.goToElement',
      arguments: [{ root, among: rest.map(({ id }) => id) }],
    };
    const commands = [
      ...distinct.flatMap((lens) => commandsFor(root, lens)),
      ...(rest.length > 0 ? [more] : []),
    ];
    return commands.map((command) => new vscode.CodeLens(new vscode.Range(line, 0, line, 0), command));
  });
}

function commandsFor(root: string, { id, name, staged, dependents, linked }: Lens): vscode.Command[] {
  // Where it has dependents, the diagram shows exactly those that were counted.
  const view = dependents > 0 ? { mode: 'impact', depth: 'all' } : {};
  return [
    {
      title: `$(type-hierarchy)\u00a0${labelText(name, 60)}${staged ? ` (staged: ${staged})` : ''}`,
      tooltip: `Go to the definition of ${labelText(id)}`,
      command: 'drbot.goToDefinition',
      arguments: [{ root, id }],
    },
    {
      title: linked ? count(dependents, 'dependent') : 'no links modelled',
      tooltip: 'Show what depends on it, directly or not',
      command: 'drbot.showImpact',
      arguments: [{ root, id, ...view }],
    },
  ];
}
