/** Tells the user what a turn is waiting for. It never ends one: a slow tool may take as long as it needs. */
import type { Transcript } from '../conversation/transcript';

export class Activity {
  text: string | null = null;
  private timer: NodeJS.Timeout | undefined;

  /** `explainSilence` returns undefined while the turn is waiting for the user. */
  constructor(
    private readonly transcript: Transcript,
    private readonly silenceMs: number,
    private readonly explainSilence: () => string | undefined,
  ) {}

  /** Restarts the silence timer. `text` is what the agent is waiting for, and `expectedMs` how long that takes. */
  reset(text: string | null = null, expectedMs = 0): void {
    this.show(text);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.show(this.explainSilence() ?? null), expectedMs + this.silenceMs);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private show(activity: string | null): void {
    if (activity === this.text) return;
    this.text = activity;
    this.transcript.emit({ method: 'chat.activity', params: { activity } });
  }
}
