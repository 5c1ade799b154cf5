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
    let content: string | undefined;
    try {
      content = await text();
      await navigator.clipboard.writeText(content);
      copied.value = true;
      setTimeout(() => (copied.value = false), 1500);
    } catch (error) {
      const advice = content === undefined ? '' : ' Select the text and copy it by hand.';
      requestError.value = `Could not copy: ${errorMessage(error)}.${advice}`;
    }
  };
  return <IconButton icon={copied.value ? 'check' : icon} label={label} onClick={() => void copy()} />;
}
