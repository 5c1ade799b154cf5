/** Which window has a chat's unsent messages. Two windows may have one chat open, each with a queue of its own. */
import { randomUUID } from 'node:crypto';
import * as z from 'zod';

import type { Queued } from '../../protocol/chat';

/** A process id is used again in time, so a live process stops counting as the holder after this long. */
const MAX_HOLD_MS = 12 * 60 * 60_000;

/** One opening of a chat in one window. */
export const holderSchema = z.object({
  id: z.string(),
  /** The holders whose messages this one took over. */
  took: z.array(z.string()),
  /** The window's process, and when it wrote this. Absent once it has closed the chat. */
  open: z.object({ pid: z.int().positive(), at: z.number() }).optional(),
});
export type Holder = z.infer<typeof holderSchema>;

export interface Holding {
  holder: Holder;
  messages: Queued[];
}

/** Stands for the writer of a record that names none. */
const UNNAMED: Holder = { id: '', took: [] };

export function newHolder(took: string[] = []): Holder {
  return { id: randomUUID(), took };
}

/** Applies one record, which replaces its holder's messages and those that it took over. */
export function withHolding(holdings: Holding[], messages: Queued[], holder = UNNAMED): Holding[] {
  const replaced = [holder.id, ...holder.took];
  const others = holdings.filter((other) => !replaced.includes(other.holder.id));
  return messages.length > 0 ? [...others, { holder, messages }] : others;
}

/** Takes over the messages that no other window still has. */
export function takeOver(holdings: Holding[]): { unsent: Queued[]; holder: Holder } {
  const free = holdings.filter(({ holder }) => !isOpenElsewhere(holder));
  return {
    unsent: free.flatMap(({ messages }) => messages),
    holder: newHolder(free.map(({ holder }) => holder.id)),
  };
}

function isOpenElsewhere({ open }: Holder): boolean {
  if (!open || open.pid === process.pid || Date.now() - open.at > MAX_HOLD_MS) return false;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(open.pid, 0);
    return true;
  } catch {
    return false;
  }
}
