/** Completes the ends and the predicate of a row in relationships.yaml. */
import * as vscode from 'vscode';
import { clip, count } from '../../base/text';
import type { ModelService } from '../../service/modelService';
import type { Models } from '../models';
import { specItems } from './specCompletion';

export const RELATIONSHIP_FILES = { scheme: 'file', pattern: '**/relationships.{yaml,yml,YAML,YML}' };

const VALUE_BEFORE = /\b(source|target|predicate): +["']?([^\s"',}#]*)$/;
const VALUE_AFTER = /^[^\s"',}#]*/;
const MAX_ITEMS = 300;

export function completionProvider(models: Models): vscode.CompletionItemProvider {
  return {
    async provideCompletionItems(document, position) {
      const { text } = document.lineAt(position);
      const [, key, typed = ''] = VALUE_BEFORE.exec(text.slice(0, position.character).slice(-500)) ?? [];
      const [model] = key ? await models.forFile(document.uri.fsPath) : [];
      if (!model || !models.isModelFile(document.uri.fsPath)) return undefined;
      const rest = VALUE_AFTER.exec(text.slice(position.character))?.[0] ?? '';
      const range = new vscode.Range(
        position.translate(0, -typed.length),
        position.translate(0, rest.length),
      );
      const items = await (key === 'predicate'
        ? predicates(model, document, position)
        : elements(model, typed));
      for (const [index, item] of items.entries()) {
        item.range = range;
        item.sortText = String(index).padStart(5, '0');
      }
      // Incomplete, so that each keystroke asks again: a large model has more ids than one list should hold.
      return new vscode.CompletionList(items, true);
    },
  };
}

async function elements(model: ModelService, text: string): Promise<vscode.CompletionItem[]> {
  const found = await model.lookup('suggestElements', { text, limit: MAX_ITEMS });
  return found.map(({ id, name, description }) => {
    const label = { label: clip(id), description: clip(name, 60) };
    const item = new vscode.CompletionItem(label, vscode.CompletionItemKind.Reference);
    return Object.assign(item, { filterText: `${id} ${name}`, documentation: description });
  });
}

/** Those that the spec allows for the row's ends, and then the others that the model uses. */
async function predicates(
  model: ModelService,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CompletionItem[]> {
  const allowed = await specItems(model, document, position);
  const inUse = await model.lookup('predicatesInUse', undefined);
  const others = inUse
    .filter(({ predicate }) => !allowed.some(({ label }) => label.label === predicate))
    .map(({ predicate, uses }) => {
      const label = { label: clip(predicate), description: count(uses, 'link') };
      return new vscode.CompletionItem(label, vscode.CompletionItemKind.EnumMember);
    });
  return [...allowed, ...others];
}
