import { expect, it } from 'vitest';
import { MANIFEST, MODEL, SAMPLE, folderWith, serviceFor } from '../../support/modelFolder';

it.each([
  ['find', { id: 'valve-controler' }, 'not-found', 'applicationcomponent.valve-controller'],
  ['find', { id: 'Frost Guard', base: true }, 'not-found', 'only in the active changeset'],
  ['find', {}, 'usage', '"id" is missing'],
  ['trace', { id: 'Plot', depth: 0 }, 'usage', 'a whole number from 1 or "all"'],
  ['list', { layer: 'apps' }, 'usage', 'Its layers are'],
  ['list', { colour: 'red' }, 'usage', 'no input "colour"'],
  ['teleport', {}, 'usage', 'The queries are'],
])('%s refuses %j', async (name, input, kind, message) => {
  await expect(serviceFor(SAMPLE).query(name, input)).rejects.toMatchObject({
    kind,
    message: expect.stringContaining(message),
  });
});

it.each([
  ['find', { id: 'Cart' }],
  ['list', { type: 'operation' }],
  ['list', { layer: 'billing' }],
  ['spec', { type: 'Cart' }],
])('%s %j names a damaged file that may hold what is missing', async (name, input) => {
  const file = `${MODEL}/07_api/a.yaml`;
  const sound = { ...MANIFEST, [`${MODEL}/10_ux/b.yaml`]: 'b: { name: B, type: view }' };
  const damaged = { ...sound, [file]: 'cart:\n\tname: Cart\n\ttype: operation\n' };
  const messageFrom = (files: Record<string, string>) =>
    serviceFor(folderWith(files))
      .query(name, input)
      .catch(({ message }) => message);
  const plain = await messageFrom(sound);
  expect(plain).not.toContain('could not be read');
  expect(await messageFrom(damaged)).toContain(
    `${plain}\n1 model file could not be read in full, so it may be there. ${file}:2: `,
  );
});

it('names each damaged file that may hold what is missing', async () => {
  const files = [`${MODEL}/07_api/a.yaml`, `${MODEL}/10_ux/b.yaml`];
  const damaged = Object.fromEntries(files.map((file) => [file, 'cart:\n\tname: Cart\n']));
  const query = serviceFor(folderWith({ ...MANIFEST, ...damaged })).query('find', { id: 'Cart' });
  for (const file of files) await expect(query).rejects.toThrow(file);
});
