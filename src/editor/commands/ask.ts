/** "Ask DrBot about this element", from the editor, the Explorer, the Model view, a hover or the diagram. */
import * as vscode from 'vscode';
import { some } from '../../base/text';
import type { ElementRef } from '../../protocol/element';
import type { Attachment } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import { statOf } from '../../workspace/disk';
import type { Chat } from '../chat';
import { candidatesAt, selectedLines } from '../language/cursor';
import { noticeText } from '../text/escape';
import { chooseElement, chooseElements } from './pickElement';
import { report } from './register';
import type { EditorCommand, Services } from './services';
import { requireModelAt, reference, requireModel } from './targets';

/** Each brings all its links, so more would crowd out the question. */
const MAX_ELEMENTS = 5;

const toAttachment = (id: string): Attachment => ({ kind: 'element', id });

/** The Explorer passes its selection as a second argument, which the editor's menu does not. */
export const askAboutElement: EditorCommand = async (services, argument, selection) => {
  const { data } = reference.safeParse(argument);
  if (data)
    return services.chat.offer(await requireModelAt(services.models, data.root), [toAttachment(data.id)]);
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
  const found = await candidatesAt(models, document, selection);
  if (!found) throw notCovered(document.uri);
  const lines = selectedLines(selection);
  const part = selection.isEmpty ? { cursorLine: lines[0] } : { lines };
  const files: Attachment[] =
    document.uri.scheme === 'file' ? [{ kind: 'file', path: document.uri.fsPath, ...part }] : [];
  if (found.implemented) return offerWithCode(chat, found.model, found.elements, files);

  const id = await chooseElement(found.elements, 'Ask DrBot about which element?');
  if (id !== undefined)
    await chat.offer(found.model, [toAttachment(id), ...(selection.isSingleLine ? [] : files)]);
}

async function askAboutPath({ models, chat }: Services, uri: vscode.Uri): Promise<void> {
  const attachment: Attachment = { kind: 'file', path: uri.fsPath };
  // A folder can hold a model's root, and so lie under none of the models that cover it.
  for (const model of new Set([...(await models.forFile(uri.fsPath)), ...(await models.inUse())])) {
    const { implemented } = await model.lookup('elementsInFile', uri.fsPath);
    if (implemented.length === 0) continue;
    const nearest = implemented.filter(({ relation }) => relation === implemented[0]?.relation);
    const elements = await model.lookup(
      'identify',
      nearest.map(({ id }) => id),
    );
    // For a folder with many, a few picked at random would mislead. Its own attachment lists them all.
    const isCrowdedFolder = elements.length > MAX_ELEMENTS && statOf(uri.fsPath)?.isDirectory();
    return offerWithCode(chat, model, isCrowdedFolder ? [] : elements, [attachment]);
  }
  throw notCovered(uri);
}

async function offerWithCode(
  chat: Chat,
  model: ModelService,
  elements: ElementRef[],
  code: Attachment[],
): Promise<void> {
  const attached = elements.slice(0, MAX_ELEMENTS);
  await chat.offer(model, [...attached.map(({ id }) => toAttachment(id)), ...code]);
  // Not awaited, or a caller would wait until the notification is dismissed.
  if (elements.length > MAX_ELEMENTS) offerTheRest(chat, model, elements).catch(report);
}

async function offerTheRest(chat: Chat, model: ModelService, elements: ElementRef[]): Promise<void> {
  const rest = elements.slice(MAX_ELEMENTS);
  const names = some(
    rest.map(({ name }) => name),
    MAX_ELEMENTS,
  );
  const message = `${MAX_ELEMENTS} of the ${elements.length} elements of this code are attached. Left out: ${names}.`;
  if (!(await vscode.window.showInformationMessage(noticeText(message), 'Attach More…'))) return;
  const ids = await chooseElements(rest, 'Attach which elements?');
  if (ids.length > 0) await chat.offer(model, ids.map(toAttachment));
}

function notCovered(uri: vscode.Uri): Error {
  const file = vscode.workspace.asRelativePath(uri);
  return new Error(`${file} neither names nor implements an element. Run Go to Element… to find one.`);
}
