/** Completes types, attributes, their values and predicates from the spec. */
import * as vscode from 'vscode';
import { clip } from '../../base/text';
import type { SpecCompletion } from '../../service/lookups/specCompletions';
import type { ModelService } from '../../service/modelService';
import type { Models } from '../models';

/** The files of a layer, as in `05_application/`. */
export const ELEMENT_FILES = { scheme: 'file', pattern: '**/[0-9][0-9]_*/*.{yaml,yml,YAML,YML}' };

/** How many lines on each side of the cursor may belong to its element. */
const CONTEXT_LINES = 300;
const WORD = /["']?[\w./-]+["']?|["']{1,2}/;

const SUGGEST_VALUES = { title: 'Suggest values', command: 'editor.action.triggerSuggest' };

const ICONS: Record<SpecCompletion['kind'], vscode.CompletionItemKind> = {
  type: vscode.CompletionItemKind.Class,
  attribute: vscode.CompletionItemKind.Property,
  value: vscode.CompletionItemKind.EnumMember,
  predicate: vscode.CompletionItemKind.EnumMember,
};

export function elementCompletionProvider(models: Models): vscode.CompletionItemProvider {
  return {
    async provideCompletionItems(document, position, _, { triggerKind }) {
      // A space typed as indentation asks for nothing.
      const isIndenting = document.lineAt(position).text.slice(0, position.character).trim() === '';
      if (isIndenting && triggerKind === vscode.CompletionTriggerKind.TriggerCharacter) return undefined;
      const [model] = await models.forFile(document.uri.fsPath);
      if (!model || !models.isModelFile(document.uri.fsPath)) return undefined;
      const range = document.getWordRangeAtPosition(position, WORD) ?? new vscode.Range(position, position);
      const quote = /^["']/.exec(document.getText(range))?.[0] ?? '';
      const items = await specItems(model, document, position);
      return items.map((item, index) =>
        Object.assign(item, {
          range,
          filterText: quote + item.label.label,
          sortText: String(index).padStart(5, '0'),
        }),
      );
    },
  };
}

export async function specItems(
  model: ModelService,
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): Promise<(vscode.CompletionItem & { label: vscode.CompletionItemLabel })[]> {
  const first = Math.max(0, line - CONTEXT_LINES);
  const lines = document.getText(new vscode.Range(first, 0, line + CONTEXT_LINES, 0)).split(/\r?\n/);
  const completions = await model.lookup('specCompletions', {
    file: document.uri.fsPath,
    lines,
    line: line - first,
    character,
  });
  return completions.map(({ kind, label, text, detail, documentation }) => {
    const shown = { label: clip(label), description: clip(detail, 60) };
    const command = kind === 'attribute' ? SUGGEST_VALUES : undefined;
    const item = new vscode.CompletionItem(shown, ICONS[kind]);
    return Object.assign(item, { label: shown, insertText: text, documentation, command });
  });
}
