import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { SAMPLE } from '../../support/modelFolder';

it.each([
  ['search forcast clinet --limit 1', 'forecast-client'],
  ['search verifyReading --limit 1', 'signed-readings'],
  ['search plotAccess.ts --limit 1', 'plot-ownership-policy'],
  ['search zzzz | who is paged when valves stick open --limit 1', 'valve-stuck-open'],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));
