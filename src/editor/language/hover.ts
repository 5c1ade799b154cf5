/** The card that describes an element, over its id or UUID in any document. */
import * as vscode from 'vscode';
import type { ElementDetails } from '../../service/lookups/elements';
import type { Models } from '../models';
import { CARD_COMMANDS, cardMarkdown } from '../text/card';
import { possibleIdAt } from './cursor';

export function hoverProvider(models: Models): vscode.HoverProvider {
  return {
    async provideHover(document, position, token) {
      const word = await possibleIdAt(models, document, position);
      if (!word) return undefined;
      for (const model of await models.forFile(document.uri.fsPath)) {
        const element = await model.onScreen.lookup('describeId', word.text);
        if (token.isCancellationRequested) return undefined;
        if (element) return new vscode.Hover(elementCard(model.location.root, element), word.range);
      }
      return undefined;
    },
  };
}

export function elementCard(root: string, element: ElementDetails): vscode.MarkdownString {
  const card = new vscode.MarkdownString(cardMarkdown(root, element));
  card.isTrusted = { enabledCommands: CARD_COMMANDS };
  return card;
}
