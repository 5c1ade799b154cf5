/** The queries as tools for the editor's own chat. `npm run package` declares them in package.json. */
import * as vscode from 'vscode';
import { catalogueFacts } from '../queries/catalogueFacts';
import { abortSignalOf } from './cancellation';
import { requireModel } from './commands/targets';
import type { Models } from './models';

export function registerTools(models: Models): vscode.Disposable {
  // Some editors built on VS Code lack this API whatever their version.
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  const tools = [...catalogueFacts.values()].flatMap(
    ({ name }) =>
      lm?.registerTool?.(`drbot_${name}`, {
        async invoke({ input }, token) {
          const model = await requireModel(models);
          const { text } = await model.query(name, input, abortSignalOf(token));
          return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
        },
      }) ?? [],
  );
  return vscode.Disposable.from(...tools);
}
