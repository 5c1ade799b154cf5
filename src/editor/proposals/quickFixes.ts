/** Offers the repairs of a sync as quick fixes on findings. A fix shows a proposal; only its Apply writes. */
import * as vscode from 'vscode';
import { clip } from '../../base/text';
import type { Models } from '../models';

const REPAIRABLE = ['missing-source', 'missing-symbol', 'dangling-link'];
const MAX_FINDINGS = 10;

export function registerQuickFixes(models: Models): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions({ uri, isDirty }, _, { diagnostics }) {
      const findings = diagnostics.filter(
        ({ source, code }) => source === 'DrBot' && typeof code === 'string' && REPAIRABLE.includes(code),
      );
      // A finding's line is that of the saved file.
      if (findings.length === 0 || isDirty) return [];
      const [model] = await models.forFile(uri.fsPath);
      if (!model) return [];
      const actions: vscode.CodeAction[] = [];
      for (const diagnostic of findings.slice(0, MAX_FINDINGS)) {
        const place = { file: uri.fsPath, line: diagnostic.range.start.line + 1 };
        for (const { title, operations } of await model.lookup('repairsAt', place)) {
          if (actions.some((action) => action.title === clip(title))) continue;
          const action = new vscode.CodeAction(clip(title), vscode.CodeActionKind.QuickFix);
          action.diagnostics = [diagnostic];
          action.command = {
            command: 'drbot.showProposal',
            title,
            arguments: [{ root: model.location.root, operations }],
          };
          actions.push(action);
        }
      }
      const hasLostSource = findings.some(({ code }) => code !== 'dangling-link');
      return hasLostSource ? [...actions, syncAction()] : actions;
    },
  };
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file', pattern: '**/*.{yaml,yml}' },
    provider,
    {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    },
  );
}

/** One move often breaks several elements, and a sync repairs them all. */
function syncAction(): vscode.CodeAction {
  const action = new vscode.CodeAction('Sync Model with Code…', vscode.CodeActionKind.QuickFix);
  action.command = { command: 'drbot.syncModel', title: action.title };
  return action;
}
