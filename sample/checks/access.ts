import assert from 'node:assert/strict';
import { startWatering } from '../src/api/routes';
import { plot, watering } from './watering';

export function neighbourCannotWater() {
  assert.equal(startWatering(watering, { name: 'ben', isWarden: false }, plot, 5).status, 403);
}
