/** The chips above the message box: what will go with the message, and what the editor suggests. */
import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Chip } from '../../../src/protocol/chat';
import { errorMessage } from '../../../src/base/errors';
import { resultItem } from '../../../src/protocol/results';
import type { ContextItem, QueryEntry } from '../../../src/protocol/transcript';
import { Icon, Spinner } from '../../shared/controls';
import { ask, here, host } from '../connection';
import { addingCount } from '../images/addImages';
import { suggestions } from '../state';
import { ChipContent } from './ChipContent';
import { ChipView } from './ChipView';
import { attach, chipKey, chips, detach, focusRequests } from './draft';
import { nextResults } from './unsent';

interface AttachedItem extends Omit<ContextItem, 'text'> {
  key: string;
  content: () => ContextItem | Promise<ContextItem>;
  remove: () => void;
}

export function Attachments() {
  const preview = useSignal<{ key: string; item: ContextItem } | undefined>(undefined);
  const attached = new Set(chips.value.map(chipKey));
  const offered = suggestions.value.filter((chip) => !attached.has(chipKey(chip)));
  const items = [...chips.value.map(fromChip), ...nextResults.value.map(fromResult)];
  const isShown = items.some(({ key }) => key === preview.value?.key);
  useEffect(() => {
    if (!isShown) preview.value = undefined;
  }, [isShown]);
  if (items.length + offered.length + addingCount.value === 0) return null;

  const toggle = async ({ key, content }: AttachedItem) => {
    preview.value = preview.value?.key === key ? undefined : { key, item: await content() };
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
            image={item.image}
            expanded={preview.value?.key === item.key}
            onOpen={() => void toggle(item)}
            onRemove={thenFocus(item.remove)}
          />
        ))}
        {addingCount.value > 0 && (
          <span class="adding muted" role="status">
            <Spinner /> Attaching…
          </span>
        )}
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
      {isShown && preview.value && <ChipContent item={preview.value.item} />}
    </>
  );
}

function fromChip(chip: Chip): AttachedItem {
  const { attachment, label, layer } = chip;
  const image = attachment.kind === 'image' ? attachment.id : undefined;
  const head = { kind: attachment.kind, label, layer, image };
  const describe = () =>
    host
      .request('context.preview', { ...here(), attachment })
      .catch((error: unknown) => ({ ...head, text: errorMessage(error) }));
  return {
    ...head,
    key: chipKey(chip),
    content: image ? () => ({ ...head, text: '' }) : describe,
    remove: () => detach(chip),
  };
}

function fromResult(entry: QueryEntry): AttachedItem {
  const item = resultItem(entry);
  return {
    ...item,
    key: entry.id,
    content: () => item,
    remove: () => ask('chat.withhold', { ...here(), entry_id: entry.id }),
  };
}
