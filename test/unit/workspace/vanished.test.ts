import { rmSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { MANIFEST, MODEL, folderWith, serviceFor, writeFiles } from '../../support/modelFolder';

const FILE = `${MODEL}/07_api/a.yaml`;
const project = () =>
  folderWith({ ...MANIFEST, [FILE]: 'a: { name: A }', [`${MODEL}/10_ux/b.yaml`]: 'b: { name: B }' });
const counting = (count: number) => ({
  [`${MODEL}/manifest.yaml`]: `layers:\n  api: { elements: { operation: ${count} } }`,
});

it('waits out a layer that stays empty for 650 ms, and rereads no other file', async () => {
  const root = project();
  const service = serviceFor(root);
  const before = await service.model();
  rmSync(path.dirname(path.join(root, FILE)), { recursive: true });
  const during = service.model();
  await sleep(650);
  writeFiles(root, { [FILE]: 'a: { name: Rewritten }' });
  const after = await during;
  expect(after.elements.map(({ name }) => name)).toEqual(['Rewritten', 'B']);
  expect(after.elements[1]).toBe(before.elements[1]);
  expect(await service.model()).toBe(after);
});

it('waits on a first load too', async () => {
  const root = project();
  await sleep(100);
  rmSync(path.join(root, FILE));
  const during = serviceFor(root).model();
  await sleep(300);
  writeFiles(root, { [FILE]: 'a: { name: Rewritten }' });
  expect((await during).elements.map(({ name }) => name)).toEqual(['Rewritten', 'B']);
});

it('says that a layer has vanished until it is back', async () => {
  const root = project();
  const service = serviceFor(root);
  await service.model();
  writeFiles(root, { [FILE]: '' });
  await expect(service.query('list', { layer: 'api' })).rejects.toThrow(
    /api layer have vanished: it had 1 element/,
  );
  await expect(service.query('gaps', { to: 'api' })).rejects.toThrow('vanished');
  await expect(service.query('find', { id: 'A' })).rejects.toThrow('vanished');
  for (const name of ['list', 'overview', 'check']) {
    const { text, data } = await service.query(name, {});
    expect(text, name).toContain('api layer have vanished');
    expect(data, name).toMatchObject({ incomplete: { vanishedLayers: ['api'] } });
  }
  writeFiles(root, { [FILE]: 'a: { name: A }' });
  expect((await service.query('list', {})).text).not.toContain('vanished');
});

it('fails every query while the model is gone', async () => {
  const root = project();
  const service = serviceFor(root);
  await service.model();
  rmSync(path.join(root, 'documentation-robotics'), { recursive: true });
  for (const name of ['list', 'overview', 'check', 'changeset']) {
    await expect(service.query(name, {}), name).rejects.toThrow('There is no model in');
  }
  writeFiles(root, { ...MANIFEST, [FILE]: 'a: { name: A }' });
  expect((await service.query('list', { layer: 'api' })).data.items).toMatchObject([{ name: 'A' }]);
});

it("knows a vanished layer by the manifest's count", async () => {
  const root = folderWith(counting(3));
  await expect(ask(root, 'list api')).rejects.toThrow('the manifest counts 3 elements');
  expect((await ask(root, 'check')).data.items).toMatchObject([{ file: `${MODEL}/manifest.yaml`, line: 2 }]);
});

it('takes a layer that dr has emptied for empty', async () => {
  const root = folderWith({ ...counting(1), [FILE]: 'a: { name: A }' });
  const service = serviceFor(root);
  await service.model();
  rmSync(path.join(root, FILE));
  writeFiles(root, counting(0));
  expect((await service.query('list', { layer: 'api' })).text).toBe('No such elements are modelled.');
});
