import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { MANIFEST, MODEL, SAMPLE, folderWith } from '../../support/modelFolder';

it.each([
  ['impact Valve Controller', 'valve-controller --satisfies--> motivation.requirement.valves-fail-shut'],
  ['impact Valve Controller', '12 more lie beyond depth 2'],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));

it('names thin data as thin', async () => {
  const { text } = await ask(
    folderWith({ ...MANIFEST, [`${MODEL}/07_api/a.yaml`]: 'a: { name: Alone }' }),
    'impact Alone',
  );
  expect(text).toContain('No links are modelled');
  expect(text).toContain('Thin data');
});
