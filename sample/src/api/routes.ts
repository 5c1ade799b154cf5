import type { Plot } from '../data/schemas';
import { mayWater, type Member } from '../security/plotAccess';
import type { MoistureService } from '../sensors/moistureService';
import type { WateringService } from '../watering/wateringService';

export function startWatering(watering: WateringService, member: Member, plot: Plot, minutes: number) {
  if (!mayWater(member, plot)) return { status: 403 };
  return { status: 201, body: watering.water(plot, minutes) };
}

export function getPlotMoisture(moisture: MoistureService, plot: Plot) {
  const reading = moisture.latest(plot.id);
  return reading ? { status: 200, body: reading } : { status: 404 };
}
