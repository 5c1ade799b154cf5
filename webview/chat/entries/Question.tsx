import { useSignal } from '@preact/signals';
import type { UserEntry } from '../../../src/protocol/transcript';
import { ChipView } from '../composer/ChipView';
import { Output } from './Output';

export function Question({ entry }: { entry: UserEntry }) {
  const open = useSignal<number | undefined>(undefined);
  const shown = open.value === undefined ? undefined : entry.context[open.value];
  return (
    <div class="question">
      <span class="visually-hidden unselectable">You:</span>
      <p
        class="question-text"
        tabIndex={entry.text.length > 300 || entry.text.includes('\n') ? 0 : undefined}
      >
        {entry.text}
      </p>
      {entry.context.length > 0 && (
        <div class="chips">
          {entry.context.map((item, index) => (
            <ChipView
              key={index}
              {...item}
              expanded={item === shown}
              onOpen={() => (open.value = item === shown ? undefined : index)}
            />
          ))}
        </div>
      )}
      {shown && <Output text={shown.text} />}
    </div>
  );
}
