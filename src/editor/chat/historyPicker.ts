/** `Chat History`: searches, opens, renames, exports and deletes conversations. */
import * as vscode from 'vscode';
import { clip, count } from '../../base/text';
import type { Conversation } from '../../chat/conversation/conversation';
import { toMarkdown } from '../../chat/history/markdown';
import { searchChats, type Searchable } from '../../chat/history/search';
import type { HistoryStore, Listed } from '../../chat/history/store';
import { messageSummary } from '../../protocol/images';
import { searchAndPick } from '../commands/searchPicker';
import { labelText } from '../text/escape';
import type { ChatView } from './chatView';

interface Item extends vscode.QuickPickItem, Searchable {
  id: string;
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
  const choice = await searchAndPick({
    title: 'Chat History',
    placeholder: 'Search questions and answers',
    noMatch: 'No matching chats',
    search: (text) =>
      searchChats(items, text).map(({ chat, excerpt }) => ({
        ...chat,
        detail: excerpt && labelText(excerpt),
      })),
  });
  if (!choice) return;
  const action = ACTIONS.find((each) => each === choice.button);
  await (action ? action.run(view, choice.item) : open(view, choice.item));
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
    text: [...texts, ...unsent.map(({ text }) => text)].join('\n'),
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
