/** Joins bursts of events into one run of a task. */

export interface Debounced {
  schedule: () => void;
  dispose(): void;
}

/** Runs `task` a while after it is scheduled, and never twice at once. It runs again if scheduled meanwhile. */
export function debounce(
  ms: number,
  task: () => Promise<void> | void,
  onError: (error: unknown) => void,
): Debounced {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  let disposed = false;
  const run = async () => {
    timer = undefined;
    if (!disposed) await task();
  };
  const enqueue = () => {
    running = running.then(run).catch(onError);
  };
  return {
    schedule() {
      timer ??= setTimeout(enqueue, ms);
    },
    dispose() {
      disposed = true;
      clearTimeout(timer);
    },
  };
}
