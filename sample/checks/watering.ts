import assert from 'node:assert/strict';
import { MoistureService } from '../src/sensors/moistureService';
import { ValveController } from '../src/watering/valveController';
import { WateringService } from '../src/watering/wateringService';
import { ForecastClient } from '../src/weather/forecastClient';

export const plot = { id: '7', tenant: 'ada', threshold: 30 };

export const watering = new WateringService(
  new ValveController(() => undefined),
  new MoistureService([{ plot: '7', takenAt: Date.now(), moisture: 45, signature: '' }]),
  new ForecastClient(async () => ({ rainMillimetres: 0, lowCelsius: 12 })),
);

export async function wetSoilIsNotWatered() {
  assert.equal(await watering.needsWater(plot), false);
}

export function valveTimeIsCapped() {
  assert.equal(watering.water(plot, 60).minutes, 20);
}
