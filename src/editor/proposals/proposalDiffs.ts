/** The files of a proposal in the diff editor. The texts are kept for as long as the window, and are read-only. */
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { FileDiff } from '../../protocol/agent';

const SCHEME = 'drbot-proposal';
const MAX_KEPT_DIFFS = 20;
const LAPSED =
  '# This preview has lapsed.\n# While the proposal is waiting,\n# Show diff in the chat opens it.\n';

export class ProposalDiffs implements vscode.Disposable {
  private readonly shown = new Map<string, readonly FileDiff[]>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.textOf(uri),
  });

  async show(title: string, files: readonly FileDiff[]): Promise<void> {
    const key = randomUUID();
    this.shown.set(key, files);
    for (const old of [...this.shown.keys()].slice(0, -MAX_KEPT_DIFFS)) this.shown.delete(old);

    const side = (file: FileDiff, version: 'before' | 'after') =>
      vscode.Uri.from({ scheme: SCHEME, path: `/${file.path}`, query: `${key}.${version}` });
    const resources = files.map((file) => [
      side(file, 'after'),
      file.before === '' ? undefined : side(file, 'before'),
      file.after === '' ? undefined : side(file, 'after'),
    ]);
    await vscode.commands.executeCommand('vscode.changes', title, resources);
  }

  dispose(): void {
    this.provider.dispose();
  }

  private textOf({ path, query }: vscode.Uri): string {
    const [key = '', side] = query.split('.');
    const file = this.shown.get(key)?.find((each) => `/${each.path}` === path);
    // The sides of a lapsed preview must differ, or the editor folds the notice away as unchanged.
    if (side === 'before') return file?.before ?? '';
    return file?.after ?? LAPSED;
  }
}
