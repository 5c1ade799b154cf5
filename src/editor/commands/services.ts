/** The types that all commands share. */
import type * as vscode from 'vscode';
import type { Chat } from '../chat';
import type { SystemMapPanel } from '../diagram/mapPanel';
import type { DiagramPanel } from '../diagram/panel';
import type { Models } from '../models';

/** What commands work with. */
export interface Services {
  context: vscode.ExtensionContext;
  models: Models;
  chat: Chat;
  diagram: DiagramPanel;
  systemMap: SystemMapPanel;
}

/** Arguments come from a menu, a link or another extension, so each command checks them. */
export type EditorCommand = (services: Services, ...args: unknown[]) => Promise<void>;
