import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { SAMPLE } from '../../support/modelFolder';

it.each([
  [
    'gaps --type requirements --to testing',
    'testing.\nmotivation:\n  motivation.requirement.report-silent-sensors',
  ],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));

it('a type given as a layer is pointed out', () =>
  expect(ask(SAMPLE, 'gaps requirements')).rejects.toThrow('give the option type "requirement"'));
