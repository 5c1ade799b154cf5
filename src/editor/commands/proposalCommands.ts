/** The commands that put a proposal in the chat. None of them writes. */
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { EditorCommand } from './services';
import { requireModelAt, requireModel } from './targets';

const proposed = z.object({ root: z.optional(z.string()), operations: z.array(z.unknown()) });

export const syncModel: EditorCommand = async ({ models, chat }) => {
  await chat.showQuery(await requireModel(models), 'sync', {});
};

export const mapRepository: EditorCommand = async ({ models, chat }) => {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0)
    throw new Error('There is no folder to map. Open the folder of a repository first.');
  const folder =
    folders.length === 1
      ? folders[0]
      : await vscode.window.showWorkspaceFolderPick({ placeHolder: 'The folder to map' });
  if (!folder) return;
  const model = await models.forRoot(folder.uri.fsPath);
  await (model ? chat.showQuery(model, 'map', {}) : chat.showQueryWithoutModel(folder.uri.fsPath, 'map'));
};

/** For quick fixes. */
export const showProposal: EditorCommand = async ({ models, chat }, argument) => {
  const { data } = proposed.safeParse(argument);
  if (!data) throw new Error('drbot.showProposal takes { operations }, a list of operations.');
  await chat.showQuery(await requireModelAt(models, data.root), 'propose', { operations: data.operations });
};
