/** The chips above the message box: what will go with the message, and what the editor suggests. */
import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Chip } from '../../../src/protocol/chat';
import { errorMessage } from '../../../src/base/errors';
import { resultItem } from '../../../src/protocol/results';
import type { ContextItem, QueryEntry } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { ask, here, host } from '../connection';
import { Output } from '../entries/Output';
import { suggestions } from '../state';
import { ChipView } from './ChipView';
import { attach, chipKey, chips, detach, focusRequests } from './draft';
import { nextResults } from './unsent';

interface AttachedItem extends Omit<ContextItem, 'text'> {
  key: string;
  text: () => string | Promise<string>;
  remove: () => void;
}

export function Attachments() {
  const preview = useSignal<{ key: string; text: string } | undefined>(undefined);
  const attached = new Set(chips.value.map(chipKey));
  const offered = suggestions.value.filter((chip) => !attached.has(chipKey(chip)));
  const items = [...chips.value.map(fromChip), ...nextResults.value.map(fromResult)];
  const isShown = items.some(({ key }) => key === preview.value?.key);
  useEffect(() => {
    if (!isShown) preview.value = undefined;
  }, [isShown]);
  if (items.length + offered.length === 0) return null;

  const toggle = async ({ key, text }: AttachedItem) => {
    preview.value = preview.value?.key === key ? undefined : { key, text: await text() };
  };
  const thenFocus = (act: () => void) => () => {
    act();
    focusRequests.value++;
  };
  return (
    <>
      <div class="chips" role="group" aria-label="Attachments">
        {items.map((item) => (
          <ChipView
            key={item.key}
            kind={item.kind}
            label={item.label}
            layer={item.layer}
            expanded={preview.value?.key === item.key}
            onOpen={() => void toggle(item)}
            onRemove={thenFocus(item.remove)}
          />
        ))}
        {offered.map((chip) => (
          <span key={chipKey(chip)} class="chip offered">
            <button
              aria-label={`Attach ${chip.label}`}
              title={`Attach ${chip.detail ?? chip.label}`}
              onClick={thenFocus(() => attach(chip))}
            >
              <Icon name="add" />
              <span class="ellipsis">{chip.label}</span>
            </button>
          </span>
        ))}
      </div>
      {isShown && preview.value && <Output text={preview.value.text} />}
    </>
  );
}

function fromChip(chip: Chip): AttachedItem {
  const { attachment, label, layer } = chip;
  return {
    key: chipKey(chip),
    kind: attachment.kind,
    label,
    layer,
    text: () =>
      host.request('context.preview', { ...here(), attachment }).then(({ text }) => text, errorMessage),
    remove: () => detach(chip),
  };
}

function fromResult(entry: QueryEntry): AttachedItem {
  const item = resultItem(entry);
  return {
    ...item,
    key: entry.id,
    text: () => item.text,
    remove: () => ask('chat.withhold', { ...here(), entry_id: entry.id }),
  };
}
