/** Activation, in steps, between which the extension host is free to serve other extensions. */
import { setImmediate } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { Chat } from './editor/chat';

/** The parts that take longest to load. Zod is configured first, as the others build schemas while they load. */
const LARGE_PARTS = [
  () => import('./editor/configureZod'),
  () => import('./agents/registry'),
  () => import('./protocol/references/markdown'),
  () => import('./chat/chatService'),
  () => import('./editor/start'),
];

let chat: Chat | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  for (const load of LARGE_PARTS) {
    await setImmediate();
    await load();
  }
  const { start } = await import('./editor/start');
  await setImmediate();
  chat = start(context);
}

export async function deactivate(): Promise<void> {
  await chat?.shutdown();
}
