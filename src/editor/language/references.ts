/** Find All References: an element's id or UUID in the model, in documents and in code. */
import { readFile, stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { decode } from '../../model/syntax/decode';
import { SKIPPED_FOLDERS } from '../../base/skippedFolders';
import { modelForFile } from '../../workspace/location';
import type { Models } from '../models';
import { occurrences } from '../text/ids';
import { idAt } from './cursor';

const MAX_FILES = 10_000;
const MAX_OTHER_FILE_BYTES = 1_000_000;
const MAX_CONCURRENT_READS = 32;
const BINARY_EXTENSIONS = 'png jpg jpeg gif webp ico pdf zip gz jar woff woff2 ttf mp4 map'.split(' ');
const EXCLUDED = [
  ...[...SKIPPED_FOLDERS].map((folder) => `**/${folder}/**`),
  ...BINARY_EXTENSIONS.map((ending) => `**/*.${ending}`),
];

export function referenceProvider(models: Models): vscode.ReferenceProvider {
  return {
    async provideReferences(document, position, { includeDeclaration }, token) {
      const found = await idAt(models, document, position);
      if (!found) return undefined;
      const { model, element } = found;
      const { names, files: modelFiles } = await model.onScreen.lookup('namesOf', element.id);
      const locations = await models.locations();
      // A file under another model speaks of that one, even if it uses the same id.
      const others = (await vscode.workspace.findFiles('**', `{${EXCLUDED.join(',')}}`, MAX_FILES, token))
        .map((uri) => uri.fsPath)
        .filter((file) => (modelForFile(locations, file) ?? model.location).root === model.location.root);
      const files = [...new Set([...modelFiles.map((file) => vscode.Uri.file(file).fsPath), ...others])];

      const search = async (file: string) => {
        const inModel = models.isModelFile(file) || modelFiles.includes(file);
        const text = await textOf(file, inModel ? Infinity : MAX_OTHER_FILE_BYTES);
        return occurrences(text, names, inModel)
          .filter(({ line }) => includeDeclaration || file !== element.file || line !== element.line - 1)
          .map(
            ({ line, start, end }) =>
              new vscode.Location(vscode.Uri.file(file), new vscode.Range(line, start, line, end)),
          );
      };
      const results: vscode.Location[][] = [];
      while (files.length > 0 && !token.isCancellationRequested) {
        results.push(...(await Promise.all(files.splice(0, MAX_CONCURRENT_READS).map(search))));
      }
      return results.flat();
    },
  };
}

/** Unsaved edits included. A file that is too large or cannot be read has no text. */
async function textOf(file: string, maxBytes: number): Promise<string> {
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'file' && uri.fsPath === file);
  if (open) return open.getText();
  try {
    const stats = await stat(file);
    return stats.isFile() && stats.size <= maxBytes ? decode(await readFile(file)).text : '';
  } catch {
    return '';
  }
}
