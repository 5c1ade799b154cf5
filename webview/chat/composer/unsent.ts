/** What the transcript holds that will go with the next question. */
import { computed } from '@preact/signals';
import { unseenResults } from '../../../src/protocol/results';
import { lastTurn } from '../../../src/protocol/transcript';
import { rows, running } from '../state';

export const unsentResults = computed(() => {
  // Only results are followed, so that a streaming answer costs nothing here.
  const entries = rows.value.map((row) => (row.peek().kind === 'query' ? row.value : row.peek()));
  return unseenResults(running.value ? lastTurn(entries) : entries);
});
