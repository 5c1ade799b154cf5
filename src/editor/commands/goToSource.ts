/** Go to Source: opens the code that an element points at, and says so when it is not as the model has it. */
import * as vscode from 'vscode';
import type { SourceDetails } from '../../service/lookups/elements';
import type { ModelService } from '../../service/modelService';
import { statOf } from '../../workspace/disk';
import type { Chat } from '../chat';
import { revealFile } from '../reveal';
import { labelText, noticeText } from '../text/escape';
import { sourceLabel } from '../text/sourceLabel';
import { report } from './register';
import type { EditorCommand } from './services';
import { atCursorOrNamed } from './targets';

export const goToSource: EditorCommand = async ({ models, chat }, argument) => {
  const target = await atCursorOrNamed(models, argument, 'Go to Source');
  if (!target) return;
  const { name, sources } = await target.model.onScreen.lookup('describeElement', target.id);
  if (sources.length === 0)
    throw new Error(`The model names no source for ${name}. Add a source reference with dr.`);
  const source = await chooseSource(sources);
  if (!source) return;
  if (source.file !== undefined) return revealSymbol(target.model, source.file, source.symbol);
  if (source.state === 'unverified')
    throw new Error(`${name} points at ${source.written}, which cannot be opened. ${source.reason ?? ''}`);
  const moved = await target.model.lookup('movedSource', source.written);
  if (moved === undefined)
    throw new Error(
      `${name} points at ${source.written}, which is gone. Run Check Model to see where it may have moved.`,
    );
  await revealSymbol(target.model, moved, source.symbol);
  void offerSync(chat, target.model, `${name} points at ${source.written}, which has moved here.`).catch(
    report,
  );
};

async function offerSync(chat: Chat, model: ModelService, message: string): Promise<void> {
  const isAccepted = await vscode.window.showWarningMessage(noticeText(message), 'Sync Model with Code');
  if (isAccepted) await chat.showQuery(model, 'sync', {});
}

/** It asks only where there are several, and at least one can be opened. */
async function chooseSource(sources: SourceDetails[]): Promise<SourceDetails | undefined> {
  const present = sources.filter(({ file }) => file !== undefined);
  if (sources.length === 1 || present.length === 0) return sources[0];
  const absent = sources.filter(({ file }) => file === undefined);
  const items = [...present, ...absent].map((source) => ({
    source,
    label: labelText(source.written),
    description: labelText([source.symbol, sourceLabel(source)].filter(Boolean).join(' · ')),
  }));
  const chosen = await vscode.window.showQuickPick(items, { title: 'Go to Source' });
  return chosen?.source;
}

/** The symbol is looked for in the document, which may have unsaved edits. */
async function revealSymbol(model: ModelService, file: string, symbol: string | undefined): Promise<void> {
  const text = symbol === undefined ? undefined : await documentText(file);
  if (symbol === undefined || text === undefined) return revealFile(file);
  const location = await model.lookup('findSymbol', { file, text, symbol });
  if (location.outcome === 'found') return revealFile(file, location.line);

  const nearest = location.outcome === 'unverified' ? undefined : location.nearest;
  await revealFile(file, nearest?.line ?? (location.outcome === 'gone' ? undefined : location.line));
  const shown = nearest ? ` The cursor is on ${nearest.name}, the nearest name.` : '';
  const message = `The model names ${symbol} in ${vscode.workspace.asRelativePath(file)}. ${location.reason}${shown}`;
  void vscode.window.showWarningMessage(noticeText(message));
}

/** Returns undefined for a folder, and for a file that the editor does not open as text. */
async function documentText(file: string): Promise<string | undefined> {
  if (!statOf(file)?.isFile()) return undefined;
  return vscode.workspace.openTextDocument(file).then(
    (document) => document.getText(),
    () => undefined,
  );
}
