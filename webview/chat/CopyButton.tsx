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
  text: () => string | Promise<string>;
  icon?: string;
}) {
  const copied = useSignal(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(await text());
      copied.value = true;
      setTimeout(() => (copied.value = false), 1500);
    } catch (error) {
      requestError.value = `Could not copy: ${errorMessage(error)}. Select the text and copy it by hand.`;
    }
  };
  return <IconButton icon={copied.value ? 'check' : icon} label={label} onClick={() => void copy()} />;
}
