/** `Chat History`: searches, opens, renames, exports and deletes conversations. */
import * as vscode from 'vscode';
import { clip, count } from '../../base/text';
import type { Conversation } from '../../chat/conversation/conversation';
import { toMarkdown } from '../../chat/history/markdown';
import type { HistoryStore, Listed } from '../../chat/history/store';
import { messageSummary } from '../../protocol/images';
import { report } from '../commands/register';
import { labelText } from '../text/escape';
import type { ChatView } from './chatView';

interface Item extends vscode.QuickPickItem {
  id: string;
  title: string;
  /** The questions and answers, to search in. */
  text: string;
}

interface Action extends vscode.QuickInputButton {
  tooltip: string;
  run(view: ChatView, item: Item): Promise<void>;
}

const ACTIONS: Action[] = [
  { iconPath: new vscode.ThemeIcon('edit'), tooltip: 'Rename', run: rename },
  { iconPath: new vscode.ThemeIcon('markdown'), tooltip: 'Export to Markdown', run: exportMarkdown },
  { iconPath: new vscode.ThemeIcon('trash'), tooltip: 'Delete', run: remove },
];

export async function showHistory(view: ChatView, history: HistoryStore): Promise<void> {
  await Promise.all(view.conversations.all.map(({ transcript }) => transcript.save()));
  const items = (await history.list()).map((listed) => itemFor(listed, view));
  if (items.length === 0) {
    void vscode.window.showInformationMessage('This workspace has no DrBot chats yet.');
    return;
  }
  const picker = vscode.window.createQuickPick<Item>();
  const act = (item: Item | undefined, run: Action['run']) => {
    picker.hide();
    if (item) run(view, item).catch(report);
  };
  picker.title = 'Chat History';
  picker.placeholder = 'Search questions and answers';
  picker.items = items;
  picker.onDidChangeValue((value) => (picker.items = withMatchesShown(items, value)));
  picker.onDidAccept(() => act(picker.selectedItems[0], open));
  picker.onDidTriggerItemButton(({ item, button }) =>
    act(item, (...args) => (button as Action).run(...args)),
  );
  picker.onDidHide(() => picker.dispose());
  picker.show();
}

function itemFor(listed: Listed, view: ChatView): Item {
  const { id } = listed;
  const when = new Date(listed.modified).toLocaleString(vscode.env.language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  if (listed.state !== 'readable') {
    const title = listed.state === 'newer' ? 'Saved by a newer DrBot' : 'Unreadable chat';
    return { id, title, text: '', label: `$(warning) ${title}`, description: when };
  }
  const live = view.conversations.all.find((conversation) => conversation.id === id);
  const unsent = listed.details.unsent ?? [];
  const state = stateOf(live, unsent.length);
  const title = listed.details.title ?? (unsent[0] ? clip(messageSummary(unsent[0]), 120) : 'Untitled chat');
  const texts = listed.entries.flatMap((entry) =>
    entry.kind === 'user' || entry.kind === 'text' ? entry.text : [],
  );
  return {
    id,
    title,
    text: [title, ...texts, ...unsent.map(({ text }) => text)].join('\n'),
    label: labelText(title),
    description: state ? `${state} · ${when}` : when,
    buttons: ACTIONS,
  };
}

function stateOf(live: Conversation | undefined, unsentCount: number): string | undefined {
  if (live?.approvals.count) return 'waiting for you';
  if (live?.turn) return 'answering';
  return unsentCount > 0 ? count(unsentCount, 'unsent message') : undefined;
}

/**
 * The editor hides the rest. They stay in the list, as it reports a choice by position, and one may be made before the
 * new list has reached the window.
 */
function withMatchesShown(items: Item[], search: string): Item[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items.map((item) => {
    const lower = item.text.toLowerCase();
    if (!words.every((word) => lower.includes(word))) return item;
    const at = lower.indexOf(words[0] ?? '');
    const detail =
      at < item.title.length ? undefined : labelText(item.text.slice(Math.max(item.title.length, at - 30)));
    return { ...item, detail, alwaysShow: true };
  });
}

async function open(view: ChatView, { id }: Item): Promise<void> {
  view.show(await view.conversations.open(id));
  await view.reveal();
}

async function rename(view: ChatView, { id, title }: Item): Promise<void> {
  const given = await vscode.window.showInputBox({ title: 'Rename Chat', value: title });
  if (given?.trim()) await view.conversations.rename(id, given.trim());
}

async function exportMarkdown(view: ChatView, { id, title }: Item): Promise<void> {
  const content = toMarkdown(title, (await view.conversations.open(id)).transcript.entries);
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: 'markdown', content }),
  );
}

async function remove(view: ChatView, { id, title }: Item): Promise<void> {
  const detail = `“${title}” will be gone from DrBot for good. The agent keeps its own record.`;
  if (!(await vscode.window.showWarningMessage('Delete this chat?', { modal: true, detail }, 'Delete')))
    return;
  if ((await view.current()).id === id) view.show(view.conversations.create());
  await view.conversations.delete(id);
}
