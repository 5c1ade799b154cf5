/** Which element a place in a document is about. */
import * as vscode from 'vscode';
import type { ElementRef } from '../../protocol/element';
import type { LocatedElement } from '../../service/lookups/elements';
import type { ModelService } from '../../service/modelService';
import { CHANGESET_SCHEME } from '../changesets';
import type { Models } from '../models';
import { wordAt, wordsIn } from '../text/ids';
import { findSymbol } from '../text/symbols';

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
    const [element] = await model.lookup('identify', [word.text]);
    if (element) return { model, element, range: word.range };
  }
  return undefined;
}

/** By the id under the cursor, the definition around it, the code that it is in, or the ids near it. */
export async function candidatesAt(
  models: Models,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<Candidates | undefined> {
  const exact = await idAt(models, document, position);
  if (exact) return { model: exact.model, elements: [exact.element], implemented: false };

  const file = document.uri.fsPath;
  const text = document.getText();
  for (const model of await models.forFile(file)) {
    const { defined, implemented } = await model.lookup('elementsInFile', file);
    if (implemented.length > 0 && defined.length === 0) {
      return { model, elements: nearestSymbol(implemented, text, position.line), implemented: true };
    }
    const named = (part: string) => {
      const words = wordsIn(part, models.isModelFile(file)).map((word) => word.text);
      return model.lookup('identify', [...new Set(words)]);
    };
    const line = position.line + 1;
    let elements: ElementRef[] = defined.filter((each) => each.line <= line && line <= each.endLine);
    if (elements.length === 0)
      elements = await named(document.lineAt(position).text.slice(0, MAX_SCAN_LENGTH));
    if (elements.length === 0)
      elements = defined.length > 0 ? defined : await named(text.slice(0, MAX_SCAN_LENGTH));
    if (elements.length > 0) return { model, elements, implemented: false };
  }
  return undefined;
}

/** Whether `candidatesAt` has something for every position. */
export async function hasElements(models: Models, document: vscode.TextDocument): Promise<boolean> {
  if ((await models.locations()).length === 0 || !vscode.languages.match(DOCUMENTS, document)) return false;
  return (await candidatesAt(models, document, new vscode.Position(0, 0))) !== undefined;
}

/** Those whose symbol is declared last at or above the line, or else all that are as exact as the first. */
function nearestSymbol(
  matches: (ElementRef & { symbol: string | undefined; relation: string })[],
  text: string,
  line: number,
): ElementRef[] {
  const lines = text.split('\n');
  const closest = matches.filter(({ relation }) => relation === matches[0]?.relation);
  const starts = closest.map(({ symbol }) => {
    const start = symbol === undefined ? undefined : findSymbol(lines, symbol);
    return start !== undefined && start <= line ? start : -1;
  });
  const last = Math.max(...starts);
  return [
    ...new Map(closest.filter((_, index) => starts[index] === last).map((each) => [each.id, each])).values(),
  ];
}
