/** Which element a place in a document is about. */
import * as vscode from 'vscode';
import type { ElementRef } from '../../protocol/element';
import type { LocatedElement } from '../../service/lookups/elements';
import type { ModelService } from '../../service/modelService';
import { CHANGESET_SCHEME } from '../changesets';
import type { Models } from '../models';
import { wordAt, wordsIn } from '../text/ids';

/** Wherever a person reads text, but not output channels and the like. */
export const DOCUMENTS = ['file', 'untitled', 'git', 'vscode-notebook-cell', CHANGESET_SCHEME].map(
  (scheme) => ({ scheme }),
);

export interface Candidates {
  model: ModelService;
  /** The likeliest first. */
  elements: ElementRef[];
  /** Whether the document is their source code, as against naming or defining them. */
  implemented: boolean;
}

const MAX_SCAN_LENGTH = 500_000;

/** The word at a position, if it has the form of an id. No model is asked. */
export async function possibleIdAt(
  models: Models,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<{ text: string; range: vscode.Range } | undefined> {
  await models.locations();
  const isModelFile = models.isModelFile(document.uri.fsPath);
  const word = wordAt(document.lineAt(position).text, position.character, isModelFile);
  return (
    word && { text: word.text, range: new vscode.Range(position.line, word.start, position.line, word.end) }
  );
}

/** The element whose id or UUID is at a position. */
export async function idAt(
  models: Models,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<{ model: ModelService; element: LocatedElement; range: vscode.Range } | undefined> {
  const word = await possibleIdAt(models, document, position);
  if (!word) return undefined;
  for (const model of await models.forFile(document.uri.fsPath)) {
    const [element] = await model.onScreen.lookup('identify', [word.text]);
    if (element) return { model, element, range: word.range };
  }
  return undefined;
}

/** By the id under the cursor, the code that it is in, the definition around it, or the ids near it. */
export async function candidatesAt(
  models: Models,
  document: vscode.TextDocument,
  selection: vscode.Range,
): Promise<Candidates | undefined> {
  const exact = await idAt(models, document, selection.start);
  if (exact) return { model: exact.model, elements: [exact.element], implemented: false };

  const file = document.uri.fsPath;
  const [line, endLine] = selectedLines(selection);
  for (const model of await models.forFile(file)) {
    const { defined, implemented } = await model.onScreen.lookup('elementsInFile', file);
    if (implemented.length > 0 && defined.length === 0) {
      const request = { file, text: document.getText(), lines: { line, endLine } };
      return { model, elements: await model.onScreen.lookup('elementsAtLines', request), implemented: true };
    }
    const isModelFile = models.isModelFile(file);
    const identify = (words: string[]) => model.onScreen.lookup('identify', words);
    const enclosing = defined.filter((each) => each.line <= line && line <= each.endLine);
    let elements = await identify(enclosing.map(({ id }) => id));
    if (elements.length === 0)
      elements = await identify(possibleIds(document.lineAt(selection.start).text, isModelFile));
    if (elements.length === 0) elements = await identify(defined.map(({ id }) => id));
    if (elements.length === 0) elements = await identify(possibleIds(document.getText(), isModelFile));
    if (elements.length > 0) return { model, elements, implemented: false };
  }
  return undefined;
}

/** How a document bears on elements. Where it does at all, `candidatesAt` has something for every position. */
export async function relationToElements(
  models: Models,
  document: vscode.TextDocument,
): Promise<'defines' | 'implements' | 'names' | undefined> {
  if ((await models.locations()).length === 0 || !vscode.languages.match(DOCUMENTS, document))
    return undefined;
  const file = document.uri.fsPath;
  for (const model of await models.forFile(file)) {
    const { defined, implemented } = await model.onScreen.lookup('elementsInFile', file);
    if (defined.length > 0) return 'defines';
    if (implemented.length > 0) return 'implements';
    const words = possibleIds(document.getText(), models.isModelFile(file));
    if (await model.onScreen.lookup('namesAnyElement', words)) return 'names';
  }
  return undefined;
}

/** The first and last line, from 1. A selection that ends at the start of a line does not include that line. */
export function selectedLines({ start, end, isEmpty }: vscode.Range): [number, number] {
  return [start.line + 1, end.character === 0 && !isEmpty ? end.line : end.line + 1];
}

function possibleIds(text: string, isModelFile: boolean): string[] {
  const words = wordsIn(text.slice(0, MAX_SCAN_LENGTH), isModelFile);
  return [...new Set(words.map((word) => word.text))];
}
