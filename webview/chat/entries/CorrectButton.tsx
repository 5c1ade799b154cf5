import { useComputed } from '@preact/signals';
import { ask, here } from '../connection';
import { queue, rows } from '../state';

/** Stays under an answer until a correction of it has been asked for, whatever else is sent meanwhile. */
export function CorrectButton({ endId }: { endId: string }) {
  const isAsked = useComputed(() => {
    const questions = rows.value.map((row) => row.peek()).filter((entry) => entry.kind === 'user');
    return [...questions, ...queue.value.queued].some(({ corrects }) => corrects === endId);
  });
  if (isAsked.value) return null;
  return (
    <button class="text-button correct" onClick={() => ask('chat.correct', { ...here(), entry_id: endId })}>
      Ask DrBot to correct this
    </button>
  );
}
