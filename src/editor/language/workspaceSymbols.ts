/** Elements as workspace symbols. */
import * as vscode from 'vscode';
import { layerTitle } from '../../protocol/diagram';
import type { Models } from '../models';
import { locationOf } from '../reveal';
import { labelText } from '../text/escape';

const MAX_SYMBOLS = 200;

export function symbolProvider(models: Models): vscode.WorkspaceSymbolProvider {
  return {
    async provideWorkspaceSymbols(text) {
      const lookups = (await models.inUse()).map((model) =>
        model.onScreen.lookup('suggestElements', { text, limit: MAX_SYMBOLS, includesDeleted: true }),
      );
      return (await Promise.all(lookups)).flat().map((element) => {
        // The editor drops a symbol whose label does not match, so an id that is being typed must be the label.
        const [label, context] = text.includes('.')
          ? [element.id, element.name]
          : [element.name, `${layerTitle(element.layer)} ${element.type}`];
        return new vscode.SymbolInformation(
          labelText(label),
          vscode.SymbolKind.Object,
          labelText(context),
          locationOf(element),
        );
      });
    },
  };
}
