import type { WateringRun } from '../data/schemas';
import type { MoistureService } from '../sensors/moistureService';

const LITRES_A_MINUTE = 8;

export function countLitres(runs: WateringRun[]): number {
  return runs.reduce((litres, run) => litres + run.minutes * LITRES_A_MINUTE, 0);
}

export function isValveStuckOpen(runs: WateringRun[], isFlowing: boolean): boolean {
  return isFlowing && runs.every((run) => run.startedAt + run.minutes * 60_000 < Date.now());
}

export function silentPlots(plots: string[], moisture: MoistureService): string[] {
  return plots.filter((plot) => moisture.isSilent(plot));
}
