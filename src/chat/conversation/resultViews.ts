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

const OUT_OF_DATE: CurrentView = { view: null, references: [] };

/** Runs the entry's query again. The view is null if the text is no longer the entry's, as it would be another result. */
export async function currentView(chat: Conversation, entryId: string, size: number): Promise<CurrentView> {
  const { entry, name, input } = queryCallOf(chat, entryId);
  const chatModel = await chat.requireChatModel();
  if (entry.kind === 'query') {
    const { text, view, references = [] } = await resultOf(chatModel, name, input, size);
    return view && text === entry.text ? { view, references } : OUT_OF_DATE;
  }
  // An agent reads the saved files. If the query now fails, it no longer gives what the agent read.
  const drawn = await chatModel.model.draw(name, { input, size }).catch(() => undefined);
  if (!drawn?.view || drawn.text.trim() !== entry.result?.trim()) return OUT_OF_DATE;
  return { view: drawn.view, references: await referencesIn(chatModel, drawn) };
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
