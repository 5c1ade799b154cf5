/** Opens elements and files in the editor. */
import * as vscode from 'vscode';
import type { ModelService } from '../service/modelService';
import { statOf } from '../workspace/disk';

type Placement = Pick<vscode.TextDocumentShowOptions, 'viewColumn' | 'preserveFocus'>;

export async function revealElement(model: ModelService, id: string, placement?: Placement): Promise<void> {
  const { file, line } = await model.onScreen.lookup('locateElement', id);
  await revealFile(file, line, placement);
}

/** `line` counts from 1. A folder is shown in the Explorer. */
export async function revealFile(file: string, line?: number, placement?: Placement): Promise<void> {
  const uri = vscode.Uri.file(file);
  if (statOf(file)?.isDirectory()) await vscode.commands.executeCommand('revealInExplorer', uri);
  else {
    const selection = line === undefined ? undefined : locationOf({ file, line }).range;
    await vscode.commands.executeCommand('vscode.open', uri, { ...placement, selection });
  }
}

export function locationOf({ file, line }: { file: string; line: number }): vscode.Location {
  return new vscode.Location(vscode.Uri.file(file), new vscode.Position(Math.max(0, line - 1), 0));
}
