/** The text box, with its keys and its list of completions. */
import { useSignal, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { rows, running } from '../state';
import { completionsAt, type Completion, type Completions } from './completions';
import { attach, draft, focusRequests } from './draft';

export function MessageBox({ submit }: { submit: () => void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const offer = useSignal<Completions | undefined>(undefined);
  const active = useSignal(0);
  const asked = useRef(0);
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
    asked.current++;
    offer.value = undefined;
  };
  const typed = async ({ value, selectionStart }: HTMLTextAreaElement) => {
    draft.value = value;
    const mine = ++asked.current;
    const found = await completionsAt(value, selectionStart).catch(() => undefined);
    if (mine !== asked.current) return;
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
  const press = ({ key, shiftKey }: KeyboardEvent): boolean => {
    const chosen = items[active.value];
    // Enter on a command that is already spelt out and needs no argument runs it.
    const whole = chosen?.insert.trim() === draft.value && !chosen.label.includes('<');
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
      draft.value = lastSent();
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

function lastSent(): string {
  for (const row of rows.peek().toReversed()) {
    const entry = row.peek();
    if (entry.kind === 'user') return entry.text;
    if (entry.kind === 'query' && !entry.fallback) return entry.title;
  }
  return '';
}
