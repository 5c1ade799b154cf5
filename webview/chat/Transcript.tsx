import { computed, useSignal, useSignalEffect, type Signal } from '@preact/signals';
import type { Entry } from '../../src/protocol/transcript';
import { IconButton, Spinner } from '../shared/controls';
import { ask, here } from './connection';
import { EntryView } from './entries/EntryView';
import { useFollow } from './follow';
import { approvalsMoved } from './inputGuard';
import { Queue } from './Queue';
import { activity, conversationId, isApprovalWaiting, rows, running } from './state';
import { Welcome } from './Welcome';

/** How many entries are drawn at first. Older ones wait behind a button, so a long chat costs no more. */
const PAGE = 45;

/** A signal, so that a change redraws no entry. */
const transcriptClass = computed(() => (approvalsMoved.value ? 'transcript approvals-moved' : 'transcript'));

export function Transcript() {
  return <Conversation key={conversationId.value} />;
}

function Conversation() {
  const all = rows.value;
  const hidden = useSignal(Math.max(0, all.length - PAGE));
  const { scroller, content, following, follow, scrollToEnd } = useFollow();

  // Only a question or a command of their own takes a reader back to the end unasked.
  useSignalEffect(() => {
    const last = rows.value.at(-1)?.peek();
    if (!last || !isFromUser(last)) return;
    if (rows.value.length - hidden.peek() > 2 * PAGE) hidden.value = rows.value.length - PAGE;
    follow();
  });

  return (
    <div class={transcriptClass}>
      <div class="scroller" ref={scroller} role="log" aria-live="off" aria-label="Conversation" tabIndex={0}>
        <div class="entries" ref={all.length > 0 ? content : undefined}>
          {all.length === 0 && <Welcome />}
          {hidden.value > 0 && (
            <button
              class="text-button earlier"
              onClick={() => (hidden.value = Math.max(0, hidden.value - PAGE))}
            >
              Show earlier messages
            </button>
          )}
          {all.slice(hidden.value).map((row) => (
            <Row key={row.peek().id} row={row} />
          ))}
          <Progress />
          <Queue />
        </div>
      </div>
      {!following.value && all.length > 0 && (
        <IconButton class="to-end" icon="arrow-down" label="Scroll to the end" onClick={scrollToEnd} />
      )}
    </div>
  );
}

function isFromUser(entry: Entry): boolean {
  if (entry.kind === 'query') return !entry.fallback;
  if (entry.kind === 'proposal') return entry.origin !== 'agent';
  return entry.kind === 'user';
}

function Row({ row }: { row: Signal<Entry> }) {
  return <EntryView entry={row.value} />;
}

function Progress() {
  if (!running.value || isApprovalWaiting.value) return null;
  return (
    <div class="progress">
      <Spinner />
      <span>
        {activity.value ?? 'Working…'}{' '}
        {activity.value && (
          <button class="text-button" onClick={() => ask('chat.cancel', here())}>
            Stop waiting
          </button>
        )}
      </span>
    </div>
  );
}
