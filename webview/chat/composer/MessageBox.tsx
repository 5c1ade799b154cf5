/** The text box, with its keys and its list of completions. */
import { useSignal, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sentChips } from '../../../src/protocol/chips';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { queue, rows, running } from '../state';
import { completionsAt, narrowed, type Completion, type Completions } from './completions';
import { attach, draft, focusRequests, restoreDraft } from './draft';

export function MessageBox({ submit }: { submit: () => void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const offer = useSignal<Completions | undefined>(undefined);
  const active = useSignal(0);
  const requestCount = useRef(0);
  const items = offer.value?.items ?? [];

  useSignalEffect(() => {
    if (focusRequests.value > 0) box.current?.focus();
  });
  useLayoutEffect(() => {
    // Opening the view focuses the page and nothing in it. So does a click, just before it focuses its target,
    // which is why this cannot wait for a later frame.
    const takeFocus = () => {
      if (document.activeElement === document.body && getSelection()?.isCollapsed) box.current?.focus();
    };
    addEventListener('focus', takeFocus);
    return () => removeEventListener('focus', takeFocus);
  }, []);
  useLayoutEffect(() => {
    document.getElementById(`completion-${active.value}`)?.scrollIntoView({ block: 'nearest' });
  }, [active.value]);

  const close = () => {
    requestCount.current++;
    offer.value = undefined;
  };
  const typed = async ({ value, selectionStart }: HTMLTextAreaElement) => {
    draft.value = value;
    // The list is narrowed at once, as Enter may come before the host's answer.
    if (offer.value) offer.value = narrowed(offer.value, value, selectionStart);
    const requestNumber = ++requestCount.current;
    const found = await completionsAt(value, selectionStart).catch(() => undefined);
    if (requestNumber !== requestCount.current) return;
    offer.value = found;
    active.value = 0;
  };
  const accept = ({ insert, chip }: Completion) => {
    if (!box.current || !offer.value) return;
    box.current.setRangeText(insert, offer.value.range[0], box.current.selectionStart, 'end');
    draft.value = box.current.value;
    if (chip) attach(chip);
    close();
  };

  /** Says whether it used the key. */
  const press = ({ key, shiftKey, repeat }: KeyboardEvent): boolean => {
    // A key that is held after it closed the list must not go on to send, or to stop the answer.
    if (repeat && !shiftKey && (key === 'Enter' || key === 'Escape')) return true;
    const chosen = offer.value?.items[active.value];
    // Enter on a command that is already spelt out and needs no argument runs it.
    const whole = chosen?.insert.trim() === draft.value.toLowerCase() && !chosen.label.includes('<');
    if (chosen && (key === 'ArrowDown' || key === 'ArrowUp')) {
      active.value = (active.value + (key === 'ArrowDown' ? 1 : items.length - 1)) % items.length;
    } else if (chosen && !shiftKey && (key === 'Tab' || (key === 'Enter' && !whole))) {
      accept(chosen);
    } else if (key === 'Escape' && chosen) {
      close();
    } else if (key === 'Escape' && running.value) {
      ask('chat.cancel', here());
    } else if (key === 'Enter' && !shiftKey) {
      close();
      submit();
    } else if (key === 'ArrowUp' && draft.value === '') {
      recallLastMessage();
    } else {
      return false;
    }
    return true;
  };

  return (
    <>
      {items.length > 0 && (
        <ul id="completions" role="listbox" aria-label="Completions" tabIndex={-1}>
          {items.map((item, index) => (
            <li
              key={item.insert}
              id={`completion-${index}`}
              role="option"
              aria-selected={index === active.value}
              data-layer={item.layer}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(item);
              }}
            >
              <Icon name={item.icon} />
              <span class="ellipsis">{item.label}</span>
              <span class="ellipsis detail" title={item.detail}>
                {item.detail}
              </span>
            </li>
          ))}
        </ul>
      )}
      <textarea
        ref={box}
        aria-label="Message DrBot"
        aria-autocomplete="list"
        aria-controls={items.length > 0 ? 'completions' : undefined}
        aria-activedescendant={items.length > 0 ? `completion-${active.value}` : undefined}
        placeholder={running.value ? 'Queue another message' : 'Ask, @ to attach, / to query'}
        rows={1}
        value={draft.value}
        onInput={(event) => void typed(event.currentTarget)}
        onBlur={close}
        onClick={close}
        onKeyDown={(event) => {
          // Safari ends the composition before it reports the Enter that confirmed it, and marks that key 229.
          // eslint-disable-next-line @typescript-eslint/no-deprecated
          if (event.isComposing || event.keyCode === 229) return;
          if (press(event)) event.preventDefault();
          else if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) close();
        }}
      />
    </>
  );
}

/** A message that is still queued is taken back, so that editing it does not send it twice. */
function recallLastMessage(): void {
  const lastQueued = queue.peek().queued.findLast(({ isFollowUp }) => !isFollowUp);
  if (lastQueued) {
    ask('chat.unqueue', { ...here(), entry_id: lastQueued.id });
    return;
  }
  const entries = rows.peek().map((row) => row.peek());
  const last = entries.findLast(
    (entry) => entry.kind === 'user' || (entry.kind === 'query' && !entry.fallback),
  );
  if (last?.kind === 'user') restoreDraft(last.text, sentChips(last));
  else if (last?.kind === 'query') restoreDraft(last.title, []);
}
