import { verify } from 'node:crypto';
import type { SoilReading } from '../data/schemas';

export function verifyReading(reading: SoilReading, publicKey: string): boolean {
  const message = Buffer.from(`${reading.plot} ${reading.takenAt} ${reading.moisture}`);
  return verify(null, message, publicKey, Buffer.from(reading.signature, 'base64'));
}
