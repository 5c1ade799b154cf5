/** The user's Apply and Undo. Nothing that an agent or an MCP client can call leads here. */
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { ModelContext } from '../analysis/modelContext';
import { some } from '../base/text';
import type { Proposal, UndoRecord } from '../protocol/proposal';
import { TRUST_REMEDY } from '../protocol/trust';
import { realPath } from '../workspace/location';
import { hashOf, readIfThere, removeEmptyFolders, writeModelFiles } from './apply';
import { WriteRefusal } from './edits/editedFiles';
import { planProposal } from './plan';

export interface ApplyRequest {
  operations: readonly unknown[];
  /** That of the preview which the user saw. If the model no longer has it, nothing is written. */
  fingerprint?: string;
  /** The absolute paths of the files that have unsaved edits in the editor. */
  unsavedFiles?: readonly string[];
}

/** Validates the operations against the files as they stand, and writes them if there is no problem. */
export async function applyProposal(
  context: ModelContext,
  { operations, fingerprint, unsavedFiles = [] }: ApplyRequest,
): Promise<{ proposal: Proposal; undo?: UndoRecord }> {
  requireTrust(context);
  const { root } = context.location;
  const { proposal, writes } = await planProposal(context, operations);
  const hasChanged = fingerprint !== undefined && fingerprint !== proposal.fingerprint;
  if (writes.length === 0 || hasChanged) return { proposal };
  requireSaved(root, writes, unsavedFiles);
  const newFolders = writeModelFiles(root, writes);
  const files = writes.map(({ file, before, after }) => ({
    file,
    before: before ? gzipSync(before).toString('base64') : null,
    afterHash: hashOf(after),
  }));
  return { proposal, undo: { files, newFolders } };
}

/** Restores every byte, unless one of the files has been edited since. */
export function undoProposal(
  context: ModelContext,
  { undo, unsavedFiles = [] }: { undo: UndoRecord; unsavedFiles?: readonly string[] },
): void {
  requireTrust(context);
  const { root } = context.location;
  const writes = undo.files.toReversed().map(({ file, before, afterHash }) => {
    const current = readIfThere(path.join(root, file));
    const restored = before === null ? undefined : gunzipSync(Buffer.from(before, 'base64'));
    return { file, before: current, after: restored, isEdited: hashOf(current) !== afterHash };
  });
  const edited = writes.filter(({ isEdited }) => isEdited).map(({ file }) => file);
  if (edited.length > 0) {
    throw new WriteRefusal(
      `${some(edited, 3)} changed after this was applied, and Undo would lose that. Undo the later change first, or revert by hand.`,
    );
  }
  requireSaved(root, writes, unsavedFiles);
  writeModelFiles(root, writes);
  removeEmptyFolders(root, undo.newFolders);
}

function requireTrust({ mayStartProcesses }: ModelContext): void {
  if (mayStartProcesses) return;
  throw new WriteRefusal(`DrBot changes no model in a workspace that is not trusted. ${TRUST_REMEDY}`);
}

function requireSaved(
  root: string,
  writes: readonly { file: string }[],
  unsavedFiles: readonly string[],
): void {
  const unsaved = new Set(unsavedFiles.map(realPath));
  const files = writes.map(({ file }) => file).filter((file) => unsaved.has(realPath(path.join(root, file))));
  if (files.length === 0) return;
  throw new WriteRefusal(`There are unsaved edits in ${some(files, 3)}. Save or revert them, and try again.`);
}
