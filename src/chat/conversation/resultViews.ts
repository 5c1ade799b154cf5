/** What a page can ask of a result that is already in the chat: a larger view of it, or the query again. */
import { isRecord } from '../../base/collections';
import { clip } from '../../base/text';
import type { CurrentView } from '../../protocol/chat';
import type { RerunAction } from '../../protocol/resultView';
import type { QueryEntry, ToolEntry } from '../../protocol/transcript';
import { badRequest } from '../turn/blockers';
import type { Conversation } from './conversation';
import { addQueryResult, referencesIn, resultOf } from './queryResults';

interface QueryCall {
  entry: QueryEntry | ToolEntry;
  name: string;
  input: Record<string, unknown>;
}

/** Runs the entry's query again, and leaves the entry as it is. */
export async function currentView(chat: Conversation, entryId: string, size: number): Promise<CurrentView> {
  const { entry, name, input } = queryCallOf(chat, entryId);
  const chatModel = await chat.requireChatModel();
  if (entry.kind === 'query') {
    const { text, view = null, references = [] } = await resultOf(chatModel, name, input, size);
    return { view, references, differs: text !== entry.text };
  }
  // An agent reads the saved files, and not what is on the screen.
  const drawn = await chatModel.model.draw(name, { input, size }).catch(() => undefined);
  if (!drawn?.view) return { view: null, references: [], differs: true };
  const references = await referencesIn(chatModel, drawn);
  return { view: drawn.view, references, differs: drawn.text.trim() !== entry.result?.trim() };
}

/** Adds a new result, of the entry's query with `changes` to its input. It starts from the first item. */
export async function rerun(
  chat: Conversation,
  entryId: string,
  changes: RerunAction['changes'],
): Promise<void> {
  const { name, input } = queryCallOf(chat, entryId);
  const merged: Record<string, unknown> = { ...input, offset: null, ...changes };
  const fields = Object.entries(merged).filter(([, value]) => value !== null);
  await addQueryResult(chat.transcript, await chat.requireChatModel(), name, Object.fromEntries(fields));
}

function queryCallOf(chat: Conversation, entryId: string): QueryCall {
  const entry = chat.transcript.find(entryId);
  if (entry?.kind === 'query') return { entry, name: entry.name, input: entry.input };
  if (entry?.kind === 'tool' && entry.query !== undefined)
    return { entry, name: entry.query, input: isRecord(entry.input) ? entry.input : {} };
  throw badRequest(`This chat has no query result ${clip(entryId, 40)}.`);
}
