/** The history file: a header line, then records that each change the conversation. See docs/reference/protocol.md. */
import * as z from 'zod';
import type { Entry } from '../../protocol/transcript';
import { entrySchema, queuedSchema } from '../schemas';
import { holderSchema, withHolding, type Holding } from './unsent';

const FORMAT = 1;
const DAMAGED = 'This chat’s file is damaged here, so something may be missing. The file is left as it is.';

const detailsSchema = z.object({
  title: z.string().optional(),
  /** The root of the architecture model that the conversation is about. */
  root: z.string().optional(),
  agent: z.string().optional(),
  /** The agent's own id for its memory of the conversation. Empty if it has none. */
  session: z.string().optional(),
  /** The language model that the user picked. Empty for the agent's choice. */
  model: z.string().optional(),
  /** The messages that were typed, and are neither in the transcript nor back in the message box. */
  unsent: z.array(queuedSchema).optional(),
  /** Whose `unsent` that is. */
  holder: holderSchema.optional(),
  /** The last `user` entry that the agent was sent, and its session's checkpoints before and after that turn. */
  lastPrompt: z
    .object({ entry: z.string(), before: z.string().optional(), after: z.string().optional() })
    .optional(),
  /** The checkpoint at which to resume the session. Empty for its end. */
  resumeAt: z.string().optional(),
});
export type Details = z.infer<typeof detailsSchema>;

const headerSchema = z.object({ type: z.literal('drbot-chat'), format: z.number() });

const recordSchema = z.discriminatedUnion('type', [
  detailsSchema.extend({ type: z.literal('details') }),
  z.object({ type: z.literal('entry'), entry: entrySchema }),
  z.object({ type: z.literal('text'), id: z.string(), at: z.int().min(0), text: z.string() }),
  z.object({ type: z.literal('remove'), id: z.string() }),
]);
export type HistoryRecord = z.infer<typeof recordSchema>;

export type Stored =
  /** `details.unsent` has the messages of every window, and `holdings` says whose each is. */
  | { state: 'readable'; details: Details; entries: Entry[]; holdings: Holding[]; damagedLines: number }
  | { state: 'newer'; format: number }
  | { state: 'unreadable' };

export const HEADER = JSON.stringify({ type: 'drbot-chat', format: FORMAT });

/** Each record begins with its line break, so one that follows a torn line still stands on a line of its own. */
export function encode(records: HistoryRecord[]): string {
  return records.map((record) => `\n${JSON.stringify(record)}`).join('');
}

/** Never throws. Lines that cannot be read are counted, and a notice stands in their place. */
export function decodeHistory(text: string): Stored {
  const [first = '', ...lines] = text.split('\n').flatMap((line) => line.trim() || []);
  const header = headerSchema.safeParse(parseJson(first)).data;
  if (!header) return { state: 'unreadable' };
  if (header.format > FORMAT) return { state: 'newer', format: header.format };

  let details: Details = {};
  const entries = new Map<string, Entry>();
  let holdings: Holding[] = [];
  let damagedLines = 0;
  for (const [index, line] of lines.entries()) {
    const record = recordSchema.safeParse(parseJson(line)).data;
    if (!record) {
      // Named by the count of records before it, so that a run of damaged lines gets one notice.
      const id = `damaged-after-${index - damagedLines}`;
      if (!isTorn(line)) entries.set(id, { kind: 'notice', id, text: DAMAGED });
      damagedLines++;
    } else if (record.type === 'details') {
      details = { ...details, ...detailsSchema.parse(record) };
      if (record.unsent) holdings = withHolding(holdings, record.unsent, record.holder);
    } else if (record.type === 'entry') entries.set(record.entry.id, record.entry);
    else if (record.type === 'remove') entries.delete(record.id);
    else {
      const old = entries.get(record.id);
      if (old?.kind === 'text' || old?.kind === 'thinking') {
        entries.set(old.id, { ...old, text: old.text.slice(0, record.at) + record.text });
      }
    }
  }
  if (details.unsent) details.unsent = holdings.flatMap(({ messages }) => messages);
  return {
    state: 'readable',
    details,
    entries: closeOpenTurns([...entries.values()]),
    holdings,
    damagedLines,
  };
}

/** What an entry becomes when its turn is over, or the entry itself if it is finished. */
export function finished(entry: Entry): Entry {
  if ('streaming' in entry && entry.streaming) return { ...entry, streaming: false };
  if (entry.kind === 'tool' && entry.state === 'running') return { ...entry, state: 'stopped' };
  if (entry.kind === 'approval' && entry.state === 'waiting') return { ...entry, state: 'withdrawn' };
  return entry;
}

/** This happens on reading and is never written, because the turn may still be running in another window. */
function closeOpenTurns(entries: Entry[]): Entry[] {
  const closed: Entry[] = [];
  let open: string | undefined;
  const close = () => {
    if (open === undefined) return;
    const message = 'The window closed before this answer was finished. Retry asks again.';
    closed.push({
      kind: 'end',
      id: `${open}-cut`,
      status: 'error',
      citations: [],
      failure: { kind: 'failed', message },
    });
  };
  for (const entry of entries) {
    if (entry.kind === 'user') close();
    if (entry.kind === 'user' || entry.kind === 'end') open = entry.kind === 'user' ? entry.id : undefined;
    closed.push(finished(entry));
  }
  close();
  return closed;
}

/** A write that was cut short is made again, or else its turn is shown as unfinished. It needs no notice. */
function isTorn(line: string): boolean {
  return line.startsWith('{') && !line.endsWith('}');
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
