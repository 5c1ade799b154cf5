/** What the page knows. Each entry has a signal of its own, so a chunk redraws one entry and no other. */
import { batch, computed, signal, type Signal } from '@preact/signals';
import { changeFor, type TranscriptChange } from '../../src/protocol/changes';
import type { ChatProtocol, Chip, QueueState, Setup } from '../../src/protocol/chat';
import type { Notification } from '../../src/protocol/rpc';
import type { Entry } from '../../src/protocol/transcript';
import { attach, explainOffer, focusRequests } from './composer/draft';
import { noteApprovalsMoved } from './inputGuard';
import { spokenFor } from './spoken';

export const conversationId = signal('');
export const rows = signal<Signal<Entry>[]>([]);
export const running = signal(false);
export const activity = signal<string | null>(null);
export const queue = signal<QueueState>({ queued: [], paused: false });
export const isHelpShown = signal(false);
export const setup = signal<Setup | undefined>(undefined);
export const suggestions = signal<Chip[]>([]);
/** A request that failed and left no trace in the transcript. */
export const requestError = signal<string | undefined>(undefined);
export const announcement = signal({ count: 0, text: '' });

/** Subscribes to the approvals alone, so that a chunk of an answer does not run it. */
export const isApprovalWaiting = computed(() =>
  rows.value.some((row) => {
    const entry = row.peek().kind === 'approval' ? row.value : undefined;
    return entry?.kind === 'approval' && entry.state === 'waiting';
  }),
);

const byId = new Map<string, Signal<Entry>>();

export function receive(notification: Notification<ChatProtocol>): void {
  const { method, params } = notification;
  if (method !== 'view.show' && params.conversation_id !== conversationId.peek()) return;
  batch(() => {
    switch (method) {
      case 'view.show':
        byId.clear();
        for (const entry of params.entries) byId.set(entry.id, signal(entry));
        rows.value = [...byId.values()];
        conversationId.value = params.conversation_id;
        running.value = params.running;
        activity.value = params.activity;
        queue.value = { queued: params.queued, paused: params.paused };
        noteApprovalsMoved();
        requestError.value = undefined;
        return;
      case 'view.setup':
        setup.value = params.setup;
        return;
      case 'view.attach':
        attach(...params.chips);
        explainOffer.value = params.explain;
        focusRequests.value++;
        return;
      case 'view.suggest':
        suggestions.value = params.chips;
        return;
      case 'view.draft':
        return;
      case 'view.help':
        isHelpShown.value = true;
        return;
      case 'view.focus':
        focusRequests.value++;
        return;
      case 'chat.queue':
        queue.value = { queued: params.queued, paused: params.paused };
        return;
      case 'chat.activity':
        activity.value = params.activity;
        if (params.activity) announce(params.activity);
        return;
      case 'chat.complete':
        running.value = false;
        activity.value = null;
        return;
      default:
        if (method === 'chat.started') running.value = true;
        apply(changeFor(notification, (id) => byId.get(id)?.peek()));
    }
  });
}

/** The entries up to and including the one with this id. */
export function entriesUpTo(id: string): Entry[] {
  const entries = rows.peek().map((row) => row.peek());
  return entries.slice(0, entries.findLastIndex((entry) => entry.id === id) + 1);
}

function apply(change: TranscriptChange | undefined): void {
  if (!change) return;
  if ('remove' in change) {
    if (byId.delete(change.remove)) rows.value = [...byId.values()];
    return;
  }
  if (change.put.kind === 'approval') noteApprovalsMoved();
  const row = byId.get(change.put.id);
  if (row) {
    // The card announces its own state, and the call to review it no longer holds.
    if (change.put.kind === 'proposal' && change.put.state !== 'waiting') announce('');
    row.value = change.put;
    return;
  }
  byId.set(change.put.id, signal(change.put));
  rows.value = [...byId.values()];
  const spoken = spokenFor(change.put, entriesUpTo);
  if (spoken) announce(spoken);
}

function announce(text: string): void {
  announcement.value = { count: announcement.peek().count + 1, text };
}
