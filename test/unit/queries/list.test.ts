import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { SAMPLE } from '../../support/modelFolder';

it.each([['list product', 'frost-protection "Frost Protection" [staged: added]']])(
  'one call answers %s',
  async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text),
);
