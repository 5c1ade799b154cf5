/** Above source code, the elements that it implements and how many depend on each. */
import * as vscode from 'vscode';
import { groupBy } from '../../base/collections';
import { count } from '../../base/text';
import type { Placement } from '../../service/lookups/placements';
import type { Models } from '../models';
import { labelText } from '../text/escape';

const MAX_ON_A_LINE = 3;

export function registerLenses(models: Models): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changed.event,
    async provideCodeLenses(document) {
      if (!vscode.workspace.getConfiguration('drbot', document).get('codeLens')) return [];
      const file = document.uri.fsPath;
      const byModel = (await models.forFile(file)).map(async (model) => {
        const placements = await model.lookup('lenses', { file, text: document.getText() });
        return toLenses(model.location.root, placements);
      });
      return (await Promise.all(byModel)).flat();
    },
  };
  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    models.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('drbot.codeLens')) changed.fire();
    }),
  );
}

function toLenses(root: string, placements: Placement[]): vscode.CodeLens[] {
  const byLine = groupBy(placements, ({ range }) => (range?.line ?? 1) - 1);
  return [...byLine].flatMap(([line, group]) => {
    const range = new vscode.Range(line, 0, line, 0);
    return commandsForLine(root, group).map((command) => new vscode.CodeLens(range, command));
  });
}

function commandsForLine(root: string, placements: Placement[]): vscode.Command[] {
  // Elements whose symbol is gone come last, so that they are the first to be folded.
  const ordered = placements.toSorted(
    (a, b) => Number(a.loss?.kind === 'gone') - Number(b.loss?.kind === 'gone'),
  );
  const distinct = [...groupBy(ordered, ({ id }) => id).values()].flatMap((same) => same.slice(0, 1));
  if (distinct.length <= MAX_ON_A_LINE) return distinct.flatMap((each) => commandsForElement(root, each));
  const named = distinct.slice(0, MAX_ON_A_LINE - 1);
  const folded = distinct.slice(named.length);
  const more = {
    title: `${folded.length} more elements`,
    command: 'drbot.goToElement',
    arguments: [{ root, among: folded.map(({ id }) => id) }],
  };
  return [...named.flatMap((each) => commandsForElement(root, each)), more];
}

function commandsForElement(root: string, placement: Placement): vscode.Command[] {
  const { id, name, staged, loss, dependents, linked } = placement;
  const marks = [...(staged ? [`staged: ${staged}`] : []), ...(loss ? [`symbol ${loss.kind}`] : [])];
  const action = `Go to the definition of ${labelText(id)}`;
  // Where it has dependents, the diagram shows exactly those that were counted.
  const view = dependents > 0 ? { mode: 'impact', depth: 'all' } : {};
  return [
    {
      title: `$(type-hierarchy)\u00a0${labelText(name, 60)}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`,
      tooltip: loss ? `${labelText(loss.reason)} ${action}` : action,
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
