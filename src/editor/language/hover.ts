import * as vscode from 'vscode';
import type { ModelService } from '../../service/modelService';
import type { Models } from '../models';
import { CARD_COMMANDS, cardMarkdown } from '../text/card';
import { idAt } from './cursor';

export function hoverProvider(models: Models): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const found = await idAt(models, document, position);
      return found && new vscode.Hover(await elementCard(found.model, found.element.id), found.range);
    },
  };
}

export async function elementCard(model: ModelService, id: string): Promise<vscode.MarkdownString> {
  const card = new vscode.MarkdownString(
    cardMarkdown(model.location.root, await model.lookup('describeElement', id)),
  );
  card.isTrusted = { enabledCommands: CARD_COMMANDS };
  return card;
}
