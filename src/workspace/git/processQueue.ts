/** Limits how many processes run at once, and lets identical requests share one. */

export class ProcessQueue<Result> {
  private readonly waiting = new Map<string, { start: () => void; result: Promise<Result> }>();
  private running = 0;

  constructor(private readonly maxRunning: number) {}

  /**
   * A request joins one with the same key only if that has not started, so that a result is never older than the
   * request for it.
   */
  run(key: string, work: () => Promise<Result>): Promise<Result> {
    const shared = this.waiting.get(key);
    if (shared) return shared.result;

    let start = (): void => undefined;
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    const result = turn.then(work).finally(() => {
      this.running--;
      this.scheduleNext();
    });
    this.waiting.set(key, { start, result });
    this.scheduleNext();
    return result;
  }

  /** Starting after the current turn of the event loop lets requests that arrive together share. */
  private scheduleNext(): void {
    setImmediate(() => {
      for (const [key, { start }] of this.waiting) {
        if (this.running >= this.maxRunning) return;
        this.waiting.delete(key);
        this.running++;
        start();
      }
    });
  }
}
