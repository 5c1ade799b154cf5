/** What a screen reader is told when an entry arrives. */
import { resultLabel } from '../../src/protocol/results';
import { answerText, lastTurn, referenceTally, type Entry } from '../../src/protocol/transcript';
import { spanFinder } from './markdown/spans';

/** `entriesUpTo` returns the transcript as far as the entry with that id. */
export function spokenFor(entry: Entry, entriesUpTo: (id: string) => Entry[]): string | undefined {
  switch (entry.kind) {
    case 'approval':
      return entry.questions
        ? 'DrBot has a question for you.'
        : `Approval needed: ${entry.command ?? entry.tool}`;
    case 'query':
      return `Result: ${resultLabel(entry)}.`;
    case 'proposal':
      return `${entry.title}: review it, then apply or discard it.`;
    case 'notice':
      return entry.text;
    case 'end': {
      const stopped = entry.status === 'cancelled' ? 'Stopped.' : entry.failure?.message;
      const answer = answerText(lastTurn(entriesUpTo(entry.id)).map(withNames));
      return [answer, stopped, referenceTally(entry.citations, entry.unchecked)].filter(Boolean).join(' ');
    }
    default:
      return undefined;
  }
}

/** Puts names and predicates in place of ids and arrows, as the page does. */
function withNames(entry: Entry): Entry {
  if (entry.kind !== 'text') return entry;
  let text = '';
  let done = 0;
  for (const { start, end, words } of spanFinder(entry.references ?? [])(entry.text)) {
    if (words === undefined) continue;
    text += entry.text.slice(done, start) + words;
    done = end;
  }
  return { ...entry, text: text + entry.text.slice(done) };
}
