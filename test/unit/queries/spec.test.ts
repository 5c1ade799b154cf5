import { chmodSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import {
  MANIFEST,
  SAMPLE,
  copyOfSample,
  folderWith,
  serviceFor,
  writeFiles,
} from '../../support/modelFolder';
import { specFiles } from '../../support/specFiles';

const ask = (root: string, input: object = {}) => serviceFor(root).query('spec', input);
const withSpec = () => folderWith({ ...MANIFEST, ...specFiles() });

beforeEach(() => {
  for (const name of ['PATH', 'HOME', 'DRBOT_SYSTEM_PATH', 'NVM_DIR', 'VOLTA_HOME']) vi.stubEnv(name, '');
});
afterEach(() => vi.unstubAllEnvs());

/** Installs a `dr` as npm does. If it is ever run, it leaves the file `ran`. */
function installDr(prefix: string, version: string) {
  const dist = 'lib/node_modules/@documentation-robotics/cli/dist';
  writeFiles(prefix, {
    ...specFiles(`${dist}/schemas/bundled`, version),
    [`${dist}/cli.js`]: `#!/bin/sh\n: > "${prefix}/ran"\n`,
  });
  chmodSync(path.join(prefix, dist, 'cli.js'), 0o755);
  mkdirSync(path.join(prefix, 'bin'));
  symlinkSync(`../${dist}/cli.js`, path.join(prefix, 'bin/dr'));
  vi.stubEnv('PATH', path.join(prefix, 'bin'));
}

it.each(['applicationcomponent', 'Application Components', 'application.application_component'])(
  'gives the attributes and links of %s',
  async (type) => {
    const { data, text } = await ask(withSpec(), { type });
    expect(data).toMatchObject({ origin: 'project', version: '0.9.0', notes: [], total: 2 });
    expect(data.attributes).toContainEqual(expect.objectContaining({ name: 'type', required: true }));
    expect(text).toContain('type (string, required): internal | external - Whose it is');
    expect(text).toContain('application.applicationcomponent --realizes--> application.applicationservice');
  },
);

it('narrows the links to a type or layer, in both directions', async () => {
  const root = withSpec();
  const references = {
    source: 'api.operation',
    predicate: 'references',
    target: 'application.applicationservice',
  };
  expect((await ask(root, { type: 'applicationservice', to: 'api' })).data.links).toEqual([references]);
  expect((await ask(root, { type: 'operation', to: 'applicationservice' })).data.links).toEqual([references]);
  expect((await ask(root, { type: 'operation', to: 'applicationcomponent' })).text).toContain('No link with');
});

it.each([
  ['event', 'application.event, api.event'],
  ['aplicationservise', 'nearest are: application.applicationservice'],
  ['service', 'application.applicationservice'],
])('says what %s may have meant', async (type, advice) => {
  await expect(ask(withSpec(), { type })).rejects.toThrow(advice);
});

it("reads an installed dr's copy without running it, and says that its version differs", async () => {
  const prefix = folderWith();
  installDr(prefix, '0.10.0');
  const { data, text } = await ask(folderWith(MANIFEST), { type: 'operation' });
  expect(data).toMatchObject({ origin: 'installed', version: '0.10.0', modelVersion: '0.9.0' });
  expect(text).toContain('written to spec 0.9.0, not 0.10.0');
  expect(existsSync(path.join(prefix, 'ran'))).toBe(false);
});

it('takes no dr from the workspace', async () => {
  const root = folderWith(MANIFEST);
  installDr(path.join(root, 'tools'), '0.9.0');
  expect((await ask(root)).data.origin).toBe('model');
});

it('falls back on what the model uses, and says so', async () => {
  const { data, text } = await ask(SAMPLE, { type: 'Valve Controller' });
  expect(data).toMatchObject({ origin: 'model', version: null, type: 'application.applicationcomponent' });
  expect(text).toContain('only what the model already uses');
  expect(text).toContain('--satisfies--> motivation.requirement');
});

it('names a damaged file, keeps the other layers, and notices the repair', async () => {
  const root = copyOfSample();
  writeFiles(root, { ...specFiles(), '.dr/spec/api.json': '{"nodeSchemas": ' });
  const { text } = await ask(root, { type: 'operation' });
  expect(text).toContain('api.json cannot be read');
  expect(text).toContain('no schemas for api');
  expect((await ask(root, { type: 'applicationservice' })).text).toContain('synchronous | batch');
  writeFiles(root, specFiles());
  expect((await ask(root, { type: 'operation' })).data.notes).toEqual([]);
});
