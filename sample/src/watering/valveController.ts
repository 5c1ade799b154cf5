const MAX_MINUTES = 20;

export class ValveController {
  constructor(private readonly publish: (topic: string, minutes: number) => void) {}

  /** The valve counts down by itself, so it shuts even if this server dies. */
  open(plot: string, minutes: number): number {
    const granted = Math.min(minutes, MAX_MINUTES);
    this.publish(`valves/${plot}/open`, granted);
    return granted;
  }
}
