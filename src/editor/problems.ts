/** The findings of `check`, in the Problems panel. */
import path from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../model/collections';
import type { Finding, FindingKind } from '../queries/definitions/check';
import { clip } from '../queries/kit/text';
import type { Models } from './models';
import { rationFindings } from './text/findings';

const { Error: ERROR, Warning: WARNING, Information: INFORMATION } = vscode.DiagnosticSeverity;
const SEVERITIES: Record<FindingKind, vscode.DiagnosticSeverity> = {
  unreadable: ERROR,
  invalid: WARNING,
  'duplicate-key': WARNING,
  'duplicate-id': WARNING,
  'dangling-link': WARNING,
  'missing-source': INFORMATION,
};
const MOST_FINDINGS = 20_000;

export function registerProblems(models: Models): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('drbot');
  /** For each model, with absolute paths. */
  let findings: Finding[][] = [];

  const publish = () => {
    const open = new Map(
      vscode.window.visibleTextEditors.map(({ document }) => [document.uri.fsPath, document]),
    );
    const shown = findings.flatMap((ofModel) => rationFindings(ofModel, (file) => open.has(file)));
    const entries = shown.map((finding): [vscode.Uri, vscode.Diagnostic[]] => [
      vscode.Uri.file(finding.file),
      [toDiagnostic(finding, open.get(finding.file))],
    ]);
    collection.clear();
    collection.set(entries);
  };

  const refresh = models.followFiles('the problems', async () => {
    const checks = (await models.inUse()).map(async (model) => {
      const { data } = await model.query('check', { limit: MOST_FINDINGS });
      return [...groupBy(data.items, ({ file }) => file)].flatMap(([relative, group]) => {
        const file = vscode.Uri.file(path.resolve(model.location.root, relative)).fsPath;
        return group.map((finding) => ({ ...finding, file }));
      });
    });
    findings = await Promise.all(checks);
    publish();
  });

  return vscode.Disposable.from(
    refresh,
    collection,

    vscode.window.onDidChangeVisibleTextEditors(publish),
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
