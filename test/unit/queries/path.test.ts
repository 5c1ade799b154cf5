import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { SAMPLE } from '../../support/modelFolder';

it.each([['path Plot Dashboard to Save Water', '4 shortest chains']])(
  'one call answers %s',
  async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text),
);
