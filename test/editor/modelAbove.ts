import assert from 'node:assert/strict';
import { eventually, folder, lensesIn } from './editor';

describe('in a folder below a model', () => {
  it('source code has its lens before DrBot is asked anything', () =>
    eventually(async () => assert.equal((await lensesIn(folder, 'moon/phase.ts'))[0], '0: Tide Table')));
});
