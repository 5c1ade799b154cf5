/** Check Model, Show Drift, and the reviews of a diff or a changeset. */
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { ModelService } from '../../service/modelService';
import { isInside } from '../../workspace/location';
import { showChangeset } from '../changesets';
import type { Models } from '../models';
import { labelText } from '../text/escape';
import type { EditorCommand } from './services';
import { requireModelAt, reference, requireModel } from './targets';

const sourceControl = z.object({ rootUri: z.custom<vscode.Uri>((value) => value instanceof vscode.Uri) });

export const checkModel: EditorCommand = async ({ models, chat }) => {
  await chat.showQuery(await requireModel(models), 'check', {});
};

export const showDrift: EditorCommand = async ({ models, chat }) => {
  await chat.showQuery(await requireModel(models), 'drift', {});
};

/** The uncommitted changes or, if there are none, the branch against its base. */
export const reviewChanges: EditorCommand = async ({ models, chat }, argument) => {
  const model = await modelInRepository(models, sourceControl.safeParse(argument).data?.rootUri);
  await chat.showQuery(
    model,
    'changes',
    (await model.lookup('onlyCommittedChanges', undefined)) ? { branch: true } : {},
  );
};

export const reviewBranch: EditorCommand = async ({ models, chat }) => {
  await chat.showQuery(await requireModel(models), 'changes', { branch: true });
};

/** Each repository in the Source Control view has its own button. */
async function modelInRepository(models: Models, repository: vscode.Uri | undefined): Promise<ModelService> {
  const current = await requireModel(models);
  if (!repository || isInside(repository.fsPath, current.location.root)) return current;
  const inside = (await models.locations()).find(({ root }) => isInside(repository.fsPath, root));
  if (!inside) throw new Error(`${repository.fsPath} has no model. Review a repository that has one.`);
  return requireModelAt(models, inside.root);
}

export const openChangeset: EditorCommand = async ({ models }, argument) => {
  const { data } = reference.safeParse(argument);
  const model = await requireModelAt(models, data?.root);
  const { name, changesets } = await model.lookup('outline', undefined);
  if (changesets.length === 0)
    throw new Error(`${name} has no changesets. "dr changeset create" starts one.`);
  const items = changesets.map((changeset) => ({
    changeset,
    label: labelText(changeset.name),
    description: changeset.active ? 'active' : labelText(changeset.status),
    detail: labelText(changeset.description),
  }));
  const named = items.find(({ changeset }) => changeset.id === data?.id);
  const chosen = named ?? (await vscode.window.showQuickPick(items, { title: 'Open Changeset' }));
  if (chosen) await showChangeset(model, chosen.changeset);
};

export const reviewChangeset: EditorCommand = async ({ models, chat }, argument) => {
  const { data } = reference.safeParse(argument);
  await chat.showQuery(await requireModelAt(models, data?.root), 'changeset', { id: data?.id ?? 'active' });
};
