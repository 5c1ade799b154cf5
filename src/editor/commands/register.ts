/** Registers commands so that each failure reaches the user as a plain notification. */
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import { asksForTrust } from '../../protocol/trust';
import { noticeText } from '../text/escape';
import { NoModelError } from './targets';

export function registerTable<Services>(
  table: Record<string, (services: Services, ...args: unknown[]) => Promise<unknown>>,
  services: Services,
): vscode.Disposable {
  const registrations = Object.entries(table).map(([name, run]) =>
    vscode.commands.registerCommand(`drbot.${name}`, (...args: unknown[]) =>
      // Not awaited, or a caller would wait until the notification is dismissed.
      run(services, ...args).catch((error: unknown) => void report(error)),
    ),
  );
  return vscode.Disposable.from(...registrations);
}

export async function report(error: unknown): Promise<void> {
  const message = errorMessage(error);
  if (error instanceof NoModelError) await offer(message, 'Open Sample Model', 'drbot.openSample');
  else if (asksForTrust(message)) await offer(message, 'Manage Trust', 'workbench.trust.manage');
  else await vscode.window.showErrorMessage(noticeText(message));
}

async function offer(message: string, label: string, command: string): Promise<void> {
  const isAccepted = await vscode.window.showInformationMessage(noticeText(message), label);
  if (isAccepted) await vscode.commands.executeCommand(command);
}
