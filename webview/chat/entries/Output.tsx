/** Text that is shown exactly as it is: a tool's input or output. */
import { useSignal } from '@preact/signals';
import { count } from '../format';

/** Drawing megabytes at once would freeze the page. */
const STEP = 40_000;

export function Output({ text }: { text: string }) {
  const limit = useSignal(STEP);
  return (
    <pre class="output" tabIndex={0}>
      {text.slice(0, limit.value)}
      {text.length > limit.value && (
        <button class="text-button more" onClick={() => (limit.value *= 4)}>
          Show more ({count(text.length - limit.value, 'character')} left)
        </button>
      )}
    </pre>
  );
}

export function inputText(input: unknown): string {
  return typeof input === 'string' ? input : JSON.stringify(input ?? {}, undefined, 2);
}
