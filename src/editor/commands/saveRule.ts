/** Save as Rule: keeps a statement as a file whose rows are findings. */
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { RULES_FOLDER, ruleName, ruleText } from '../../queries/rules/ruleFile';

/** Asks for the rule's message, writes the rule under the model's `root`, and opens it. It replaces no file. */
export async function saveRule(root: string, statement: string): Promise<void> {
  const fileFor = (message: string) => path.join(root, RULES_FOLDER, `${ruleName(message)}.sql`);
  const message = await vscode.window.showInputBox({
    title: 'Save as Rule',
    prompt: 'What should be true? Each row that the statement returns is reported with this message.',
    placeHolder: 'Every requirement has a test',
    ignoreFocusOut: true,
    validateInput(typed) {
      if (typed.trim() === '') return 'Give a message.';
      const file = fileFor(typed);
      return existsSync(file)
        ? `${RULES_FOLDER}/${path.basename(file)} exists. Word this rule another way.`
        : undefined;
    },
  });
  if (!message?.trim()) return;
  const file = fileFor(message);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, ruleText(message, statement), { flag: 'wx' });
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}
