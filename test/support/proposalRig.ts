/** Proposes, applies and undoes in a scratch project, and reads back what is on disk. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { createContext } from '../../src/analysis/modelContext';
import { applyProposal, undoProposal } from '../../src/proposals/applyProposal';
import { propose } from '../../src/proposals/propose';
import { loadModel } from '../../src/workspace/loading/modelLoader';
import { locationOf } from './modelFolder';

export const modelIn = (root: string) => loadModel(locationOf(root));

export function contextIn(root: string, mayStartProcesses = true) {
  return createContext(modelIn(root), locationOf(root), { mayStartProcesses });
}

export const proposeIn = (root: string, ...operations: unknown[]) => propose(contextIn(root), operations);

/** Throws if the proposal has problems. */
export async function applyIn(root: string, ...operations: unknown[]) {
  const result = await applyProposal(contextIn(root), { operations });
  if (result.proposal.problems.length > 0) throw new Error(JSON.stringify(result.proposal.problems, null, 1));
  return result;
}

export const undoIn = (root: string, undo) => undoProposal(contextIn(root), { undo });

export const textIn = (root: string, file: string) => readFileSync(path.join(root, file), 'utf8');

/** Every file's bytes, and every folder, by path. */
export function snapshotOf(root: string): Record<string, string> {
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    names.map((name) => {
      const file = path.join(root, name);
      return [
        name.replaceAll('\\', '/'),
        statSync(file).isFile() ? readFileSync(file, 'latin1') : '(folder)',
      ];
    }),
  );
}
