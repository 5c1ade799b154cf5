import type { SoilReading } from '../data/schemas';

const SILENT_AFTER_MS = 2 * 60 * 60 * 1000;

export class MoistureService {
  constructor(private readonly readings: SoilReading[]) {}

  latest(plot: string): SoilReading | undefined {
    return this.readings.filter((reading) => reading.plot === plot).pop();
  }

  isSilent(plot: string): boolean {
    return Date.now() - (this.latest(plot)?.takenAt ?? 0) > SILENT_AFTER_MS;
  }
}
