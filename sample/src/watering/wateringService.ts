import type { Plot, WateringRun } from '../data/schemas';
import type { MoistureService } from '../sensors/moistureService';
import type { ForecastClient } from '../weather/forecastClient';
import type { ValveController } from './valveController';

export class WateringService {
  readonly runs: WateringRun[] = [];

  constructor(
    private readonly valves: ValveController,
    private readonly moisture: MoistureService,
    private readonly forecast: ForecastClient,
  ) {}

  async needsWater(plot: Plot): Promise<boolean> {
    const reading = this.moisture.latest(plot.id);
    if (!reading || reading.moisture >= plot.threshold) return false;
    return (await this.forecast.today()).rainMillimetres < 2;
  }

  water(plot: Plot, minutes: number): WateringRun {
    const run = { plot: plot.id, startedAt: Date.now(), minutes: this.valves.open(plot.id, minutes) };
    this.runs.push(run);
    return run;
  }
}
