import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { FERRY_PROJECT } from '../support/mappedProject';
import { folderWith, serviceFor } from '../support/modelFolder';

it("maps a project to types, attributes and links that bookshop-0.9's spec allows", async () => {
  const folder = path.join(process.env.DRBOT_MODELS!, 'bookshop-0.9/.dr/spec');
  const spec = readdirSync(folder).map((name) => [`.dr/spec/${name}`, readFileSync(path.join(folder, name))]);
  const cache = { 'compose.cache.yaml': 'services: { cache: { image: redis } }' };
  const root = folderWith({ ...FERRY_PROJECT, ...cache, ...Object.fromEntries(spec) });

  const { data } = await serviceFor(root).query('map', {});

  expect(data.checked).toContain('against spec 0.9.0');
  expect(data.problems).toEqual([]);
  const values = data.operations.flatMap((each) => each.predicate ?? Object.values(each.attributes));
  expect([...new Set(values)].sort()).toEqual([
    ...['cache', 'container-runtime', 'dbms', 'integration-flow', 'internal', 'message-broker', 'middleware'],
    ...['serves', 'tests', 'ui-component', 'uses'],
  ]);
});
