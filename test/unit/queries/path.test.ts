import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { folderWith, MANIFEST, MODEL, SAMPLE } from '../../support/modelFolder';

it.each([['path Plot Dashboard to Save Water', '4 shortest chains']])(
  'one call answers %s',
  async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text),
);

it('gives no figure for a count of chains that it has capped', async () => {
  const ids = Array.from({ length: 60 }, (_, step) => `application.service.step-${step}`);
  // Two links at each step double the count of chains.
  const links = ids
    .slice(1)
    .flatMap((target, step) =>
      ['uses', 'triggers'].map((predicate) => ({ source: ids[step], predicate, target })),
    );
  const root = folderWith({
    ...MANIFEST,
    [`${MODEL}/04_application/service.yaml`]: JSON.stringify(
      Object.fromEntries(ids.map((id) => [id, { id, name: id }])),
    ),
    [`${MODEL}/relationships.yaml`]: JSON.stringify(links),
  });
  const { text, data } = await ask(root, `path ${ids[0]} ${ids.at(-1)} --limit 1`);
  expect(text).toContain('Too many shortest chains to count');
  expect(text).toContain('Showing 1-1. For more, repeat with offset 1.');
  expect(text).not.toMatch(/\d{10}/);
  expect(data).toMatchObject({ totalIsCapped: true });
});
