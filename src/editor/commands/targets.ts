/** Works out which model and element a command is for. */
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { ModelService } from '../../service/modelService';
import { hiddenModelNotice } from '../hiddenModels';
import { candidatesAt } from '../language/cursor';
import type { Models } from '../models';
import { chooseElement, pickElement } from './pickElement';

export interface Target {
  model: ModelService;
  id: string;
}

/** Tree nodes, lenses, hover links and the diagram's menu all pass this. Without a root it is the current model. */
export const reference = z.object({ root: z.optional(z.string()), id: z.string() });

export class NoModelError extends Error {}

export async function requireModel(models: Models): Promise<ModelService> {
  const model = await models.current();
  if (model) return model;
  const notice = await hiddenModelNotice(models);
  if (notice) throw new Error(`${notice} There is no model at that path. Correct it, or run Select Model….`);
  const looked = models.searched().join('; ');
  const cause = looked ? `DrBot looked in ${looked}.` : 'No folder is open.';
  throw new NoModelError(
    `No Documentation Robotics model was found. ${cause} Open a folder that has one, or set drbot.modelPath in the workspace's settings.`,
  );
}

export async function requireModelAt(models: Models, root: string | undefined): Promise<ModelService> {
  const model = await (root === undefined ? requireModel(models) : models.forRoot(root));
  if (!model)
    throw new Error(`There is no longer a model in ${root ?? ''}. Run Select Model… to choose another.`);
  return model;
}

/** The element that the argument names, or else one that the user picks. Undefined if they cancel. */
export async function namedOrPicked(
  models: Models,
  argument: unknown,
  title: string,
): Promise<Target | undefined> {
  const { data } = reference.safeParse(argument);
  if (data) return { model: await requireModelAt(models, data.root), id: data.id };
  const model = await requireModel(models);
  const editor = vscode.window.activeTextEditor;
  const near = editor && (await candidatesAt(models, editor.document, editor.selection));
  const first = near?.model === model && near.elements.length === 1 ? near.elements : [];
  const id = await pickElement(model, title, first);
  return id === undefined ? undefined : { model, id };
}

/** For a command of the editor's menu, which passes the document's URI: the element at the cursor. */
export async function atCursorOrNamed(
  models: Models,
  argument: unknown,
  title: string,
): Promise<Target | undefined> {
  const editor = argument instanceof vscode.Uri ? vscode.window.activeTextEditor : undefined;
  const found = editor && (await candidatesAt(models, editor.document, editor.selection));
  if (!found) return namedOrPicked(models, argument, title);
  const id = await chooseElement(found.elements, title);
  return id === undefined ? undefined : { model: found.model, id };
}
