import { useSignal } from '@preact/signals';
import { errorMessage } from '../../src/base/errors';
import { IconButton } from '../shared/controls';
import { requestError } from './state';

export function CopyButton({
  label,
  text,
  icon = 'copy',
}: {
  label: string;
  text: () => string;
  icon?: string;
}) {
  const copied = useSignal(false);
  const copy = () => {
    navigator.clipboard.writeText(text()).then(
      () => {
        copied.value = true;
        setTimeout(() => (copied.value = false), 1500);
      },
      (error: unknown) => {
        requestError.value = `Could not copy: ${errorMessage(error)}. Select the text and copy it by hand.`;
      },
    );
  };
  return <IconButton icon={copied.value ? 'check' : icon} label={label} onClick={copy} />;
}
