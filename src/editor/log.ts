/** The extension's log. */
import * as vscode from 'vscode';
import { redactingLog } from '../agents/redact';
import type { Log } from '../base/log';

/** The "DrBot" output channel, with keys and tokens hidden, and the command that shows it. */
export function registerLog(context: vscode.ExtensionContext): Log {
  const channel = vscode.window.createOutputChannel('DrBot', { log: true });
  let open = true;
  context.subscriptions.push(
    vscode.commands.registerCommand('drbot.showLog', () => channel.show()),
    new vscode.Disposable(() => {
      open = false;
    }),
    channel,
  );
  // Agents still report while they shut down, and a closed channel throws.
  const write = (level: keyof Log) => (message: string) => {
    if (open) channel[level](message);
  };
  return redactingLog({ info: write('info'), warn: write('warn') }, process.env);
}
