/** The native-looking controls. The toolkit is archived upstream, so only this module may import it. */
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeDropdown(), vsCodeOption(), vsCodeTextField());

/** A codicon. It is decoration: put the meaning in text or a label beside it. */
export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

export function Spinner() {
  return <Icon name="loading codicon-modifier-spin" />;
}

interface ButtonProps {
  onClick: () => void;
  disabled?: boolean;
  class?: string;
}

export function Button({
  secondary,
  children,
  ...props
}: ButtonProps & { secondary?: boolean; title?: string; children: ComponentChildren }) {
  return h('vscode-button', { ...props, appearance: secondary ? 'secondary' : 'primary' }, children);
}

export function IconButton({ icon, label, ...props }: ButtonProps & { icon: string; label: string }) {
  // The toolkit passes the label to its inner button. The wrapper has no role, so it needs the text too.
  return h(
    'vscode-button',
    { ...props, appearance: 'icon', title: label, 'aria-label': label },
    <Icon name={icon} />,
    <span class="visually-hidden">{label}</span>,
  );
}

interface DropdownProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; title?: string }[];
  onChange: (value: Value) => void;
  position?: 'above' | 'below';
  class?: string;
}

export function Dropdown<Value extends string>(props: DropdownProps<Value>) {
  const { label, value, options, onChange, position = 'below' } = props;
  const ref = useRef<HTMLSelectElement>(null);
  // The toolkit reads its options a moment after they are added, and ignores a value that it does not know yet.
  useEffect(() => {
    if (ref.current && ref.current.value !== value) ref.current.value = value;
  });
  const changed = () => {
    const chosen = options.find((option) => option.value === ref.current?.value);
    if (chosen && chosen.value !== value) onChange(chosen.value);
  };
  return h(
    'vscode-dropdown',
    {
      ref,
      class: props.class,
      positionAttribute: position,
      title: label,
      'aria-label': label,
      onchange: changed,
    },
    options.map((option) =>
      h('vscode-option', { key: option.value, value: option.value, title: option.title }, option.label),
    ),
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  onEnter?: () => void;
}

export function TextField({ label, value, onInput, onEnter }: TextFieldProps) {
  return h(
    'vscode-text-field',
    {
      value,
      placeholder: label,
      oninput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value),
      onkeydown: (event: KeyboardEvent) => {
        if (event.key === 'Enter' && !event.isComposing) onEnter?.();
      },
    },
    <span class="visually-hidden">{label}</span>,
  );
}
