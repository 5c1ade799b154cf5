import type { Plot } from '../data/schemas';
import type { WateringService } from './wateringService';

const MINUTES_A_PLOT = 10;

export async function runMorningRound(
  plots: Plot[],
  watering: WateringService,
  wait: (minutes: number) => Promise<void>,
) {
  for (const plot of plots) {
    if (await watering.needsWater(plot)) await wait(watering.water(plot, MINUTES_A_PLOT).minutes);
  }
}
