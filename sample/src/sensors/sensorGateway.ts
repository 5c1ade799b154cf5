import type { SoilReading } from '../data/schemas';
import { verifyReading } from '../security/signature';

export class SensorGateway {
  constructor(
    private readonly keys: Map<string, string>,
    private readonly readings: SoilReading[],
  ) {}

  receive(reading: SoilReading): void {
    const key = this.keys.get(reading.plot);
    if (key && verifyReading(reading, key)) this.readings.push(reading);
  }
}
