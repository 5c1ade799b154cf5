/** Queries that the user runs, with no agent. Their results become transcript entries. */
import { errorMessage } from '../../base/errors';
import { FIRST_VIEW_SIZE } from '../../protocol/resultView';
import type { QueryEntry, Reference } from '../../protocol/transcript';
import { catalogueFacts } from '../../queries/catalogueFacts';
import type { DrawnResult } from '../../queries/draw';
import { nearestNames } from '../../base/nearestNames';
import { clip, some } from '../../base/text';
import { CHAT_COMMANDS } from '../../protocol/commands';
import { reviewedRepository } from '../../workspace/codeRepository';
import { isInside } from '../../workspace/location';
import { MAX_SEARCHED_LENGTH } from '../context/gather';
import { badRequest } from '../turn/blockers';
import type { ChatModel } from '../context/chatModel';
import { isFixed } from './fixedQuestions';
import { newId, type Transcript } from './transcript';
import { runProposalQuery } from '../proposals/proposalQueries';

type Input = Record<string, unknown>;

const MAX_FALLBACK_HITS = 5;
const MAX_UNSAVED_NAMES = 10;

/** Runs a line such as `/trace some.id --depth 3`. Wrong usage is a bad-parameters error, and leaves no entry. */
export async function runCommand(
  transcript: Transcript,
  chatModel: ChatModel,
  command: string,
): Promise<void> {
  const [, first = '', rest = ''] = /^\s*(\S*)([^]*)$/.exec(command) ?? [];
  const name = first.replace(/^\//, '').toLowerCase();
  if (!catalogueFacts.has(name)) throw badRequest(unknownCommandMessage(name));
  const input = await chatModel.model.lookup('parseCommand', { name, line: rest }).catch((error: unknown) => {
    throw badRequest(errorMessage(error));
  });
  await addQueryResult(transcript, chatModel, name, input);
}

export async function addQueryResult(
  transcript: Transcript,
  chatModel: ChatModel,
  name: string,
  input: Input,
): Promise<void> {
  if (catalogueFacts.get(name)?.proposalTitle !== undefined) {
    await runProposalQuery(transcript, chatModel.model, name, input);
    return;
  }
  const entry = await resultOf(chatModel, name, input);
  const { title = entry.title } = transcript.details;
  transcript.update({ root: chatModel.model.location.root, title });
  transcript.put(entry);
}

/** Runs a result's query again. If the result differs, the new one is added, and the old one is no longer sent. */
export async function refreshResult(
  transcript: Transcript,
  chatModel: ChatModel,
  shown: QueryEntry,
): Promise<QueryEntry> {
  const current = await resultOf(chatModel, shown.name, shown.input);
  if (current.text === shown.text) return { ...current, id: shown.id };
  withhold(transcript, shown.id);
  transcript.put(current);
  return current;
}

/** Keeps a result from going to the agent with the next question. It stays in the transcript. */
export function withhold(transcript: Transcript, id: string): void {
  const entry = transcript.find(id);
  if (entry?.kind !== 'query') throw badRequest(`This chat has no query result ${clip(id, 40)}.`);
  transcript.put({ ...entry, withheld: true });
}

/** Shows what the model has on a question that no agent can answer. */
export async function searchInstead(
  transcript: Transcript,
  chatModel: ChatModel,
  question: string,
): Promise<void> {
  // The hits for the words of a button, or for no words, would be taken for an answer.
  if (isFixed(question) || question.trim() === '') return;
  const entry = await resultOf(chatModel, 'search', {
    query: question.slice(0, MAX_SEARCHED_LENGTH),
    limit: MAX_FALLBACK_HITS,
  });
  if (!entry.failed) transcript.put({ ...entry, fallback: true });
}

/** `size` is the most rows that a group of its view holds. */
export async function resultOf(
  chatModel: ChatModel,
  name: string,
  input: Input,
  size = FIRST_VIEW_SIZE,
): Promise<QueryEntry> {
  const outcome = await chatModel.model.onScreen.draw(name, { input, size }).then(
    (drawn) => ({
      text: drawn.text,
      failed: false,
      repair: drawn.repair,
      view: drawn.view,
      ...reviewFields(chatModel, name, drawn),
    }),
    (error: unknown) => ({ text: errorMessage(error), failed: true, view: undefined }),
  );
  const references = await referencesIn(chatModel, outcome);
  return { kind: 'query', id: newId(), name, input, title: commandFor(name, input), ...outcome, references };
}

/** The ids and paths that become links. Groups need none, as their rows hold elements and files. */
export async function referencesIn(
  chatModel: ChatModel,
  { text, view }: Pick<QueryEntry, 'text' | 'view'>,
): Promise<Reference[]> {
  if (view?.kind === 'groups') return [];
  return chatModel.checker().linksIn(view ? view.rows.map((row) => row.join(' | ')).join('\n') : text);
}

/** What a result needs if it can be reviewed. */
function reviewFields(
  chatModel: ChatModel,
  name: string,
  { text, data, view }: DrawnResult,
): Partial<QueryEntry> {
  const { commit, toCommit, changedFiles, total, changeset } = data as {
    commit?: string;
    toCommit?: string;
    changedFiles?: number;
    total?: number;
    changeset?: object | null;
  };
  switch (catalogueFacts.get(name)?.review) {
    case 'diff': {
      const fields = { commit, toCommit, nothingToReview: changedFiles === 0 };
      const note = toCommit ? undefined : unsavedFilesNote(chatModel);
      if (note === undefined) return fields;
      const viewNote = { text: note, isWarning: true, action: { label: 'Run again', changes: {} } };
      return {
        ...fields,
        text: `${text}\n${note}`,
        view: view && { ...view, notes: [viewNote, ...view.notes] },
      };
    }
    case 'changeset':
      return { nothingToReview: total === 0 || changeset === null };
    case undefined:
      return {};
  }
}

/** git sees only what is on the disk. */
function unsavedFilesNote({ host, model, files }: ChatModel): string | undefined {
  const repository = reviewedRepository(model.location) ?? model.location.root;
  const unsaved = (host.unsavedFiles?.() ?? []).filter((file) => isInside(repository, file));
  if (unsaved.length === 0) return undefined;
  const names = some(unsaved.map((file) => files.label(file)).sort(), MAX_UNSAVED_NAMES);
  return `Unsaved edits are not compared: ${names}. Save them, and run this again.`;
}

function unknownCommandMessage(name: string): string {
  const queries = [...catalogueFacts.keys()];
  const [nearest] = nearestNames(name, [...queries, ...CHAT_COMMANDS.map((command) => command.name)], 1);
  const advice = nearest ? `Did you mean /${nearest}?` : `There are: /${queries.join(', /')}.`;
  return `There is no query /${clip(name, 40)}. ${advice} To ask about it, put it in backticks.`;
}

/** The line that would run the query again. */
function commandFor(name: string, input: Input): string {
  const positional = catalogueFacts.get(name)?.positional ?? [];
  const word = (value: unknown, quoted: boolean) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return quoted && /\s/.test(text) ? `"${text}"` : text;
  };
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  const bare = positional
    .filter((key) => input[key] !== undefined)
    .map((key) => word(input[key], positional.length > 1));
  const options = given
    .filter(([key]) => !positional.includes(key))
    .map(([key, value]) => (value === true ? `--${key}` : `--${key} ${word(value, true)}`));
  return clip([`/${name}`, ...bare, ...options].join(' '), 500);
}
