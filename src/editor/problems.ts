/** The findings of `check`, in the Problems panel. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { Finding, FindingKind } from '../queries/kit/findings';
import { isRuleFile, RULES_FOLDER } from '../queries/rules/ruleFile';
import { clip } from '../base/text';
import type { Models } from './models';

const { Error: ERROR, Warning: WARNING, Information: INFORMATION } = vscode.DiagnosticSeverity;
const SEVERITIES: Record<FindingKind, vscode.DiagnosticSeverity> = {
  unreadable: ERROR,
  invalid: WARNING,
  'duplicate-key': WARNING,
  'duplicate-id': WARNING,
  'dangling-link': WARNING,
  'missing-source': INFORMATION,
  'missing-symbol': INFORMATION,
  rule: WARNING,
};

export function registerProblems(models: Models): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('drbot');

  const publish = async (recheck: boolean) => {
    const inUse = await models.inUse();
    const open = new Map(
      vscode.window.visibleTextEditors.map(({ document }) => [document.uri.fsPath, document]),
    );
    const onScreen = [...open.keys()];
    const findings = await Promise.all(inUse.map((model) => model.lookup('problems', { onScreen, recheck })));
    const entries = findings.flat().map((finding): [vscode.Uri, vscode.Diagnostic[]] => {
      const uri = vscode.Uri.file(finding.file);
      return [uri, [toDiagnostic(finding, open.get(uri.fsPath))]];
    });
    collection.clear();
    collection.set(entries);
  };

  // One task publishes, so that a slow check cannot overwrite a later answer.
  let stale = false;
  const refresh = models.follow('the problems', 0, () => {
    const recheck = stale;
    stale = false;
    return publish(recheck);
  });
  const checkAgain = () => {
    stale = true;
    refresh.schedule();
  };
  const files = models.followFiles('the problems', () => {
    checkAgain();
    return Promise.resolve();
  });
  // The workspace's watcher acts on a hidden path only if an element names it.
  // A folder that is added or removed is one event, for itself.
  const rules = vscode.workspace.createFileSystemWatcher(`**/${path.posix.dirname(RULES_FOLDER)}/**`);
  const checkIfRule = ({ uri }: vscode.TextDocument) => isRuleFile(uri.fsPath) && checkAgain();

  return vscode.Disposable.from(
    refresh,
    files,
    collection,
    rules,
    rules.onDidCreate(files.schedule),
    rules.onDidChange(files.schedule),
    rules.onDidDelete(files.schedule),
    // The watcher does not see a model above the workspace's folders.
    vscode.workspace.onDidOpenTextDocument(checkIfRule),
    vscode.workspace.onDidSaveTextDocument(checkIfRule),
    vscode.window.onDidChangeVisibleTextEditors(refresh.schedule),
  );
}

function toDiagnostic(finding: Finding, document: vscode.TextDocument | undefined): vscode.Diagnostic {
  const range = rangeOf(finding, document);
  const diagnostic = new vscode.Diagnostic(range, clip(finding.message, 1000), SEVERITIES[finding.kind]);
  return Object.assign(diagnostic, { source: 'DrBot', code: finding.kind });
}

/** In a file on screen, only the text at fault is underlined. */
function rangeOf({ line, subject }: Finding, document: vscode.TextDocument | undefined): vscode.Range {
  const index = Math.max(0, line - 1);
  if (!document || index >= document.lineCount) return new vscode.Range(index, 0, index, 1000);
  const { text, firstNonWhitespaceCharacterIndex: indent } = document.lineAt(index);
  const start = subject ? text.indexOf(subject) : -1;
  return subject && start >= 0
    ? new vscode.Range(index, start, index, start + subject.length)
    : new vscode.Range(index, indent, index, text.length);
}
