/** The chips above the message box: what will go with the message, and what the editor suggests. */
import { useSignal } from '@preact/signals';
import type { Chip } from '../../../src/protocol/chat';
import { errorMessage } from '../../../src/protocol/errors';
import { Icon } from '../../shared/controls';
import { here, host } from '../connection';
import { Output } from '../entries/Output';
import { suggestions } from '../state';
import { ChipView } from './ChipView';
import { attach, chipKey, chips, detach, focusRequests } from './draft';

export function Attachments() {
  const preview = useSignal<{ chip: Chip; text: string } | undefined>(undefined);
  const attached = new Set(chips.value.map(chipKey));
  const offered = suggestions.value.filter((chip) => !attached.has(chipKey(chip)));
  if (attached.size + offered.length === 0) return null;

  const toggle = async (chip: Chip) => {
    if (preview.value?.chip === chip) {
      preview.value = undefined;
      return;
    }
    const text = await host
      .request('context.preview', { ...here(), attachment: chip.attachment })
      .then((item) => item.text, errorMessage);
    preview.value = { chip, text };
  };
  const thenFocus = (act: (chip: Chip) => void, chip: Chip) => () => {
    act(chip);
    focusRequests.value++;
  };
  return (
    <>
      <div class="chips" role="group" aria-label="Attachments">
        {chips.value.map((chip) => (
          <ChipView
            key={chipKey(chip)}
            kind={chip.attachment.kind}
            label={chip.label}
            layer={chip.layer}
            expanded={preview.value?.chip === chip}
            onOpen={() => void toggle(chip)}
            onRemove={thenFocus(detach, chip)}
          />
        ))}
        {offered.map((chip) => (
          <span key={chipKey(chip)} class="chip offered">
            <button
              aria-label={`Attach ${chip.label}`}
              title={`Attach ${chip.detail ?? chip.label}`}
              onClick={thenFocus(attach, chip)}
            >
              <Icon name="add" />
              <span class="ellipsis">{chip.label}</span>
            </button>
          </span>
        ))}
      </div>
      {preview.value && chips.value.includes(preview.value.chip) && <Output text={preview.value.text} />}
    </>
  );
}
