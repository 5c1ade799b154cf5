/** The table of commands. The chat registers its own. */
import type * as vscode from 'vscode';
import { askAboutElement } from './ask';
import { compareModel } from './compareModel';
import { copyId, goToElement, showElementImpact, showImpact, traceElement } from './elements';
import { goToSource } from './goToSource';
import { registerTable } from './register';
import {
  checkModel,
  openChangeset,
  reviewBranch,
  reviewChanges,
  reviewChangeset,
  showDrift,
} from './reviewCommands';
import { getStarted, openSample } from './sample';
import { selectModel } from './selectModel';
import type { EditorCommand, Services } from './services';
import { showSystemMap } from './systemMap';
import { mapRepository, showProposal, syncModel } from './proposalCommands';

const COMMANDS: Record<string, EditorCommand> = {
  askAboutElement,
  checkModel,
  compareModel,
  copyId,
  getStarted,
  goToDefinition: goToElement,
  goToElement,
  goToSource,
  mapRepository,
  openChangeset,
  openSample,
  reviewBranch,
  reviewChanges,
  reviewChangeset,
  selectModel,
  showDrift,
  showElementImpact,
  showImpact,
  showProposal,
  showSystemMap,
  syncModel,
  traceElement,
};

export function registerCommands(services: Services): vscode.Disposable {
  return registerTable(COMMANDS, services);
}
