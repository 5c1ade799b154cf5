import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { SAMPLE } from '../../support/modelFolder';

it.each([
  ['source src/sensors', 'implements 2 elements'],
  ['source sensorGateway.ts', 'applicationcomponent.sensor-gateway'],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));
