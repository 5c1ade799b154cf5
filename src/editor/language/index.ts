/** Makes element ids live in every document. */
import * as vscode from 'vscode';
import type { Models } from '../models';
import { locationOf } from '../reveal';
import { completionProvider, RELATIONSHIP_FILES } from './completion';
import { DOCUMENTS, idAt } from './cursor';
import { hoverProvider } from './hover';
import { registerLenses } from './lenses';
import { referenceProvider } from './references';
import { ELEMENT_FILES, elementCompletionProvider } from './specCompletion';
import { symbolProvider } from './workspaceSymbols';

export function registerLanguageFeatures(models: Models): vscode.Disposable {
  const { languages } = vscode;
  return vscode.Disposable.from(
    languages.registerHoverProvider(DOCUMENTS, hoverProvider(models)),
    languages.registerDefinitionProvider(DOCUMENTS, definitionProvider(models)),
    languages.registerReferenceProvider(DOCUMENTS, referenceProvider(models)),
    languages.registerWorkspaceSymbolProvider(symbolProvider(models)),
    languages.registerCompletionItemProvider(RELATIONSHIP_FILES, completionProvider(models), ' ', '.'),
    languages.registerCompletionItemProvider(ELEMENT_FILES, elementCompletionProvider(models), ' '),
    registerLenses(models),
  );
}

function definitionProvider(models: Models): vscode.DefinitionProvider {
  return {
    async provideDefinition(document, position) {
      const found = await idAt(models, document, position);
      if (!found) return undefined;
      const { uri, range } = locationOf(found.element);
      return [{ originSelectionRange: found.range, targetUri: uri, targetRange: range }];
    },
  };
}
