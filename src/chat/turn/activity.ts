/** Tells the user what a turn is waiting for. It never ends one: a slow tool may take as long as it needs. */
import type { Transcript } from '../conversation/transcript';

export class Activity {
  text: string | null = null;
  private timer: NodeJS.Timeout | undefined;

  /** `explainSilence` gives nothing when the silence is the user's. */
  constructor(
    private readonly transcript: Transcript,
    private readonly silenceMs: number,
    private readonly explainSilence: () => string | undefined,
  ) {}

  /** Notes a sign of life, with what the agent says it is waiting for and for how long. */
  heard(text: string | null = null, expectedMs = 0): void {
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
