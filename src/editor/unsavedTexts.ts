/** The text of model files that the editor has and the disk does not. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { UnsavedTexts } from '../service/onScreen';
import { isInside, type ModelLocation } from '../workspace/location';

export function unsavedTextsOf(location: ModelLocation): UnsavedTexts {
  const documents = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && isOfModel(location, uri.fsPath),
  );
  return Object.fromEntries(documents.map((document) => [document.uri.fsPath, document.getText()]));
}

/** Changesets lie beside the model's folder, or in their standard place under the root. */
function isOfModel({ root, manifest }: ModelLocation, file: string): boolean {
  const modelFolder = path.dirname(manifest);
  const folders = [
    modelFolder,
    path.join(path.dirname(modelFolder), 'changesets'),
    path.join(root, 'documentation-robotics', 'changesets'),
    path.join(root, '.dr', 'changesets'),
  ];
  return /\.(ya?ml|json)$/i.test(file) && folders.some((folder) => isInside(folder, file));
}
