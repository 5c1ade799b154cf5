/** What the transcript holds that will go with the next question. */
import { computed } from '@preact/signals';
import { resultsToSend, unsentResults } from '../../../src/protocol/results';
import { queue, rows } from '../state';

export const nextResults = computed(() => {
  // Only results are followed, so that a streaming answer costs nothing here.
  const entries = rows.value.map((row) => (row.peek().kind === 'query' ? row.value : row.peek()));
  return resultsToSend(unsentResults(entries, queue.value.queued));
});
