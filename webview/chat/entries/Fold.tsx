import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { Icon } from '../../shared/controls';

interface Props {
  class: string;
  summary: ComponentChildren;
  startsOpen?: boolean;
  /** Called only while the fold is open, so that closed ones cost nothing. */
  children: () => ComponentChildren;
}

export function Fold(props: Props) {
  const open = useSignal(props.startsOpen ?? false);
  return (
    <details
      class={`fold ${props.class}`}
      open={open.value}
      onToggle={(event) => (open.value = event.currentTarget.open)}
    >
      <summary>
        <Icon name={open.value ? 'chevron-down' : 'chevron-right'} />
        {props.summary}
      </summary>
      {open.value && <div class="fold-body">{props.children()}</div>}
    </details>
  );
}
