import { useSignal } from '@preact/signals';
import { imagesOf } from '../../../src/protocol/images';
import type { ContextItem, UserEntry } from '../../../src/protocol/transcript';
import { ChipContent } from '../composer/ChipContent';
import { ChipView } from '../composer/ChipView';

export function Question({ entry }: { entry: UserEntry }) {
  const open = useSignal<number | undefined>(undefined);
  const items = itemsOf(entry);
  const shown = open.value === undefined ? undefined : items[open.value];
  return (
    <div class="question">
      <span class="visually-hidden unselectable">You:</span>
      {entry.text !== '' && (
        <p
          class="question-text"
          tabIndex={entry.text.length > 300 || entry.text.includes('\n') ? 0 : undefined}
        >
          {entry.text}
        </p>
      )}
      {items.length > 0 && (
        <div class="chips">
          {items.map((item, index) => (
            <ChipView
              key={item.image ?? index}
              {...item}
              expanded={item === shown}
              onOpen={() => (open.value = item === shown ? undefined : index)}
            />
          ))}
        </div>
      )}
      {shown && <ChipContent item={shown} />}
    </div>
  );
}

/** The question's images come first. One that never reached an agent has them too, though its context is empty. */
function itemsOf(entry: UserEntry): ContextItem[] {
  const images = imagesOf(entry).map(({ id, name }): ContextItem => ({
    kind: 'image',
    label: name,
    text: '',
    image: id,
  }));
  const others = entry.context.filter(({ kind, image }) => image === undefined || kind === 'recap');
  return [...images, ...others];
}
