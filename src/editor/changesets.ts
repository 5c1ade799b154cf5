/** A changeset in the diff editor, as a before and after that follows the model. */
import * as vscode from 'vscode';
import { clip } from '../base/text';
import type { ModelService } from '../service/modelService';
import type { Models } from './models';

export const CHANGESET_SCHEME = 'drbot-changeset';

export function registerChangesetDocuments(models: Models): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    async provideTextDocumentContent({ query, path }) {
      const { root = '', id = '' } = Object.fromEntries(
        new URLSearchParams(Buffer.from(query, 'base64url').toString()),
      );
      const text = await (await models.forRoot(root))?.lookup('changesetText', id);
      return (
        text?.[path.startsWith('/before') ? 'before' : 'after'] ?? '# This changeset no longer exists.\n'
      );
    },
  };
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(CHANGESET_SCHEME, provider),
    models.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments)
        if (uri.scheme === CHANGESET_SCHEME) changed.fire(uri);
    }),
  );
}

export async function showChangeset(
  model: ModelService,
  { id, name }: { id: string; name: string },
): Promise<void> {
  // The editor decodes a query each time it restores a tab, which would corrupt percent signs.
  const query = Buffer.from(new URLSearchParams({ root: model.location.root, id }).toString()).toString(
    'base64url',
  );
  const side = (file: string) =>
    vscode.Uri.from({ scheme: CHANGESET_SCHEME, path: `/${file}.drchangeset`, query });
  await vscode.commands.executeCommand(
    'vscode.diff',
    side('before'),
    side('after'),
    `${clip(name, 60)} (changeset)`,
  );
}
