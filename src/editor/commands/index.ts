/** The table of commands. The chat registers its own. */
import * as vscode from 'vscode';
import { errorMessage } from '../../protocol/errors';
import { noticeText } from '../text/escape';
import { askAboutElement } from './ask';
import { copyId, goToElement, goToSource, showElementImpact, showImpact, traceElement } from './elements';
import { checkModel, openChangeset, reviewBranch, reviewChanges, reviewChangeset } from './review';
import { openSample } from './sample';
import { selectModel } from './selectModel';
import type { Command, Services } from './services';
import { NoModelError } from './targets';

const COMMANDS: Record<string, Command> = {
  askAboutElement,
  checkModel,
  copyId,
  goToDefinition: goToElement,
  goToElement,
  goToSource,
  openChangeset,
  openSample,
  reviewBranch,
  reviewChanges,
  reviewChangeset,
  selectModel,
  showElementImpact,
  showImpact,
  traceElement,
};

export function registerCommands(services: Services): vscode.Disposable {
  const registrations = Object.entries(COMMANDS).map(([name, run]) =>
    vscode.commands.registerCommand(`drbot.${name}`, (...args: unknown[]) =>
      // Not awaited, or a caller would wait until the notification is dismissed.
      run(services, ...args).catch((error: unknown) => void report(error)),
    ),
  );
  return vscode.Disposable.from(...registrations);
}

async function report(error: unknown): Promise<void> {
  const message = noticeText(errorMessage(error));
  if (!(error instanceof NoModelError)) await vscode.window.showErrorMessage(message);
  else if (await vscode.window.showInformationMessage(message, 'Open Sample Model')) {
    await vscode.commands.executeCommand('drbot.openSample');
  }
}
