/** "Ask DrBot about this element", from the editor, the Explorer, the Model view, a hover or the diagram. */
import * as vscode from 'vscode';
import type { Attachment } from '../../protocol/transcript';
import { candidatesAt } from '../language/cursor';
import { chooseElement } from './pickElement';
import type { Command, Services } from './services';
import { modelAt, reference, requireModel } from './targets';

const MAX_ELEMENTS = 5;

const asAttachments = (elements: { id: string }[]): Attachment[] =>
  [...new Set(elements.map(({ id }) => id))].slice(0, MAX_ELEMENTS).map((id) => ({ kind: 'element', id }));

/** The Explorer passes its selection as a second argument, which the editor's menu does not. */
export const askAboutElement: Command = async (services, argument, selection) => {
  const { data } = reference.safeParse(argument);
  if (data) return services.chat.offer(await modelAt(services.models, data.root), asAttachments([data]));
  await requireModel(services.models);
  const editor = vscode.window.activeTextEditor;
  const file = argument instanceof vscode.Uri ? argument : editor?.document.uri;
  if (editor && file?.toString() === editor.document.uri.toString() && !Array.isArray(selection)) {
    return askAtCursor(services, editor);
  }
  if (file) return askAboutPath(services, file);
  throw new Error('No file is open. Open one that names or implements an element, or run Go to Element….');
};

async function askAtCursor({ models, chat }: Services, editor: vscode.TextEditor): Promise<void> {
  const { document, selection } = editor;
  const found = await candidatesAt(models, document, selection.start);
  if (!found) throw notCovered(document.uri);
  const { start, end, isEmpty } = selection;
  const lines: [number, number] = [start.line + 1, end.character === 0 ? end.line : end.line + 1];
  const file: Attachment = { kind: 'file', path: document.uri.fsPath, ...(isEmpty ? {} : { lines }) };
  if (found.implemented) return chat.offer(found.model, [...asAttachments(found.elements), file]);

  const id = await chooseElement(found.elements, 'Ask DrBot about which element?');
  const passage = selection.isSingleLine || document.uri.scheme !== 'file' ? [] : [file];
  if (id !== undefined) await chat.offer(found.model, [...asAttachments([{ id }]), ...passage]);
}

async function askAboutPath({ models, chat }: Services, uri: vscode.Uri): Promise<void> {
  // A folder can hold a model's root, and so lie under none of the models that cover it.
  for (const model of new Set([...(await models.forFile(uri.fsPath)), ...(await models.inUse())])) {
    const { implemented } = await model.lookup('elementsInFile', uri.fsPath);
    if (implemented.length === 0) continue;
    // For a folder with many, a few picked at random would mislead. Its own attachment lists them all.
    const closest = implemented.filter(({ relation }) => relation === implemented[0]?.relation);
    const elements = closest.length <= MAX_ELEMENTS ? asAttachments(closest) : [];
    return chat.offer(model, [...elements, { kind: 'file', path: uri.fsPath }]);
  }
  throw notCovered(uri);
}

function notCovered(uri: vscode.Uri): Error {
  const file = vscode.workspace.asRelativePath(uri);
  return new Error(`${file} neither names nor implements an element. Run Go to Element… to find one.`);
}
