import { expect, it } from 'vitest';
import { SAMPLE, serviceFor } from '../../support/modelFolder';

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
