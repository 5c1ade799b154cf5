import { cpSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { locateModel } from '../../../src/cli/locate';
import { FERRY_PROJECT } from '../../support/mappedProject';
import { commitAll, folderWith, SAMPLE, serviceFor, type Files } from '../../support/modelFolder';
import { applyIn, snapshotOf } from '../../support/proposalRig';

async function mapOf(root: string) {
  const { data } = await serviceFor(root).query('map', {});
  const elements = data.operations.filter(({ op }) => op === 'add');
  const nameOf = (id: string) => elements.find((element) => element.id === id)?.name ?? id;
  return {
    ...data,
    elements,
    named: (name: string) => elements.find((element) => element.name === name),
    namesIn: (layer: string) => elements.filter((each) => each.layer === layer).map(({ name }) => name),
    links: data.operations
      .filter(({ op }) => op === 'link')
      .map(({ source, predicate, target }) => `${nameOf(source)} ${predicate} ${nameOf(target)}`),
  };
}

const mapFiles = (files: Files) => mapOf(folderWith(files));

/** A spec that allows only what a map is meant to use, and requires what the real one does. */
function strictSpec(): Files {
  const layer = (id: string, type: string, attribute: string, values: string[], predicate: string) => [
    `.dr/spec/${id}.json`,
    JSON.stringify({
      layer: { id },
      nodeSchemas: {
        [type]: {
          properties: {
            attributes: {
              type: 'object',
              properties: { [attribute]: { type: 'string', enum: values } },
              required: [attribute],
              additionalProperties: false,
            },
          },
        },
      },
      relationshipSchemas: {
        only: {
          source_spec_node_id: `${id}.${type}`,
          predicate,
          destination_spec_node_id: 'application.applicationcomponent',
        },
      },
    }),
  ];
  const softwareTypes = ['container-runtime', 'middleware', 'dbms', 'message-broker', 'cache'];
  return Object.fromEntries([
    ['.dr/spec/manifest.json', '{ "specVersion": "0.9.0" }'],
    layer('application', 'applicationcomponent', 'type', ['internal'], 'uses'),
    layer('technology', 'systemsoftware', 'softwareType', softwareTypes, 'serves'),
    layer('testing', 'testcoveragetarget', 'targetType', ['ui-component', 'integration-flow'], 'tests'),
  ]);
}

describe('a small project', () => {
  it('gives components, technologies and test targets that a spec allows, and writes nothing', async () => {
    const root = folderWith({ ...FERRY_PROJECT, ...strictSpec() });
    const before = snapshotOf(root);
    const map = await mapOf(root);

    expect(map.problems).toEqual([]);
    expect(map.checked).toContain('against spec 0.9.0');
    expect(map.namesIn('application')).toEqual(['API', 'Booking', 'Main', 'Shared', 'Store', 'UI']);
    expect(map.namesIn('technology')).toEqual([
      ...['Node.js', 'Docker', 'PostgreSQL', 'RabbitMQ'],
      ...['express', 'caddy', 'vitest'],
    ]);
    expect(map.namesIn('testing').sort()).toEqual([
      'API Tests',
      'Store Tests',
      'Tests in tests/e2e',
      'UI Tests',
    ]);
    expect(map.links.sort()).toEqual([
      'API Tests tests API',
      'API uses Booking',
      'Booking uses Store',
      'Main uses API',
      'PostgreSQL serves Store',
      'Shared uses Booking',
      'Store Tests tests Store',
      'UI Tests tests UI',
      'express serves API',
    ]);
    expect(map.warnings.join('\n')).toContain('configuration: examples/, vitest.config.ts');
    expect(snapshotOf(root)).toEqual(before);
  });

  it('describes each element by what the code says, with its sources', async () => {
    const map = await mapFiles(FERRY_PROJECT);
    expect(map.named('Booking')).toMatchObject({
      description:
        'Reserves a place on a crossing. The TypeScript file src/booking/book.ts. Other components mostly use book.',
      sources: [{ file: 'src/booking' }],
    });
    expect(map.named('PostgreSQL')).toMatchObject({
      description:
        'compose.yaml runs the image postgres:16 as the service db. The code reaches it through pg.',
      sources: [
        { file: 'compose.yaml', symbol: 'services.db' },
        { file: 'package.json', symbol: 'dependencies.pg' },
      ],
    });
  });

  it('applies to a model that check finds sound, and then proposes nothing more', async () => {
    const root = folderWith(FERRY_PROJECT);
    const { operations, elements } = await mapOf(root);
    await applyIn(root, ...operations);

    const service = serviceFor(root);
    expect((await service.query('list', {})).data.total).toBe(elements.length);
    expect((await service.query('check', {})).data.items).toEqual([]);
    expect((await mapOf(root)).operations).toEqual([]);
  });

  it('maps only its own folder of a repository, with paths from there', async () => {
    const files = Object.entries(FERRY_PROJECT).map(([file, text]) => [`services/ferry/${file}`, text]);
    const top = commitAll(folderWith({ ...Object.fromEntries(files), 'other/main.py': 'x = 1' }));
    const map = await mapOf(path.join(top, 'services/ferry'));
    expect(map.problems).toEqual([]);
    expect(map.named('Store').sources).toEqual([{ file: 'src/store' }]);
    expect(JSON.stringify(map.operations)).not.toContain('main.py');
  });

  it('is what a terminal maps, though it keeps a sample with a model', async () => {
    const root = folderWith(FERRY_PROJECT);
    cpSync(SAMPLE, path.join(root, 'sample'), { recursive: true });
    expect((await locateModel(root, { needsModel: false })).root).toBe(root);
    expect((await locateModel(root)).root).toBe(path.join(root, 'sample'));
  });
});

it('maps the repository around a model that is kept in a folder with no code', async () => {
  const manifest = 'docs/architecture/documentation-robotics/model/manifest.yaml';
  const root = folderWith({ ...FERRY_PROJECT, [manifest]: 'spec_version: 0.9.0\n' });
  commitAll(root);
  const map = await mapOf(path.join(root, 'docs/architecture'));
  expect(map.problems).toEqual([]);
  expect(map.named('Store').sources).toEqual([{ file: 'src/store' }]);
});

it('keeps a large repository to 80 elements, which still cover its code', async () => {
  const files: Files = { 'package.json': '{ "workspaces": ["packages/*"] }' };
  for (let n = 0; n < 120; n++) {
    const imports = [1, 2, 3, 5, 8, 13, 21, 34].map((step) => `import 'part${(n + step) % 120}';`);
    files[`packages/part${n}/package.json`] = JSON.stringify({ name: `part${n}`, description: `Part ${n}` });
    files[`packages/part${n}/src/index.ts`] = imports.join('\n') + '\n'.repeat(200 - n);
    files[`packages/part${n}/test/index.test.ts`] = "import '../src';";
  }
  const map = await mapFiles(files);
  expect(map.problems).toEqual([]);
  expect(map.namesIn('application')).toHaveLength(40);
  expect(map.elements.length).toBeLessThanOrEqual(80);
  expect(map.named('Part0').description).toMatch(/^Part 0\. /);
  expect(map.elements.find(({ name }) => name.startsWith('Rest of')).sources).toEqual([{ file: 'packages' }]);
  expect(map.warnings.join('\n')).toMatch(/links with the fewest imports are left out/);
  expect(map.warnings.join('\n')).toMatch(/largest groups of tests: .* Tests/);
});

it('ties a test to the module of its name when it imports only the package', async () => {
  const map = await mapFiles({
    'tides/__init__.py': 'from ._types import Level\nfrom ._tables import load',
    'tides/_types.py': 'class Level: pass',
    'tides/_tables.py': 'def load(): pass',
    'tests/test_tables.py': 'from tides import Level\nLevel()',
  });
  expect(map.links).toContain('Tables Tests tests Tables');
});

it('ties a test to the import that its name begins with, however much else it uses', async () => {
  const map = await mapFiles({
    'tides/cache/engine.py': 'class CacheEngine: pass',
    'tides/store/rows.py': 'class Row: pass\nclass Table: pass',
    'tests/test_cache_engine_limits.py':
      'from tides.cache.engine import CacheEngine\nfrom tides.store.rows import Row, Table\nCacheEngine(Row, Table)',
  });
  expect(map.links).toEqual(['Cache Tests tests Cache']);
});

it.each([
  ['package.json', '{ "name": "@harbour/tide-tables" }', 'index.ts', 'Tide Tables'],
  ['go.mod', 'module tides.example/v2\n', 'doc.go', 'Tides'],
])('names the top of a project after its %s, and not its folder', async (manifest, text, file, name) => {
  const map = await mapFiles({ [manifest]: text, [file]: '\n'.repeat(30) });
  expect(map.namesIn('application')).toEqual([name]);
});

it('names the libraries that it has no room for', async () => {
  const names = [...'abcdefghijk'].map((letter) => `lib-${letter}`);
  const map = await mapFiles({
    'package.json': JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) }),
    'src/main.ts': names.map((name) => `import '${name}';`).join('\n'),
  });
  expect(map.warnings).toContain('Left out, to keep to the main technologies: lib-k.');
});

it('makes components of the modules of a flat Python package', async () => {
  const map = await mapFiles({
    'pyproject.toml': '[project]\nrequires-python = ">=3.11"\ndependencies = ["PyYAML>=6", "redis[hiredis]"]',
    'tides/__init__.py': 'from .tables import load',
    'tides/tables.py': '"""Reads the published tide tables."""\nimport yaml, redis\ndef load(): pass',
    'tides/http_client.py': 'from tides import load\nload()',
    'tests/test_tables.py': 'from tides import load, http_client\nload(http_client)',
  });
  expect(map.namesIn('application')).toEqual(['HTTP Client', 'Tables']);
  expect(map.namesIn('technology')).toEqual(['Python', 'Redis', 'PyYAML']);
  expect(map.links).toEqual(expect.arrayContaining(['HTTP Client uses Tables', 'Tables Tests tests Tables']));
  expect(map.named('Tables').description).toMatch(/^Reads the published tide tables\./);
});

it.each([
  [
    'go.mod',
    'module example.test/port\r\ngo 1.22\r\nrequire (\r\n\tgithub.com/acme/router/v5 v5.0.0\r\n)\r\n',
    { 'main.go': 'package main\nimport "github.com/acme/router/v5/middleware"' },
    ['Go', 'acme/router'],
  ],
  [
    'pom.xml',
    '<project><dependency><!-- web --><groupId>org.acme.boot</groupId></dependency></project>',
    { 'src/main/java/App.java': 'import org.acme.web.Route;\nclass App {}' },
    ['Java', 'org.acme'],
  ],
  [
    'Cargo.toml',
    '[dependencies]\nrope-kit = "1"',
    { 'src/main.rs': 'use rope_kit::Knot;' },
    ['Rust', 'rope-kit'],
  ],
  ['App.csproj', '<PackageReference Include="Rope" />', { 'App.cs': 'using Rope.Knots;' }, ['.NET', 'Rope']],
  ['requirements.txt', '\uFEFF# Web\nFlask==3.0', { 'app.py': 'import flask' }, ['Python', 'Flask']],
])('takes technologies from %s', async (manifest, text, code, technologies) => {
  const map = await mapFiles({ [manifest]: text, ...code });
  expect(map.problems).toEqual([]);
  expect(map.namesIn('technology')).toEqual(technologies);
});

it('gives folders with like or non-Latin names ids of their own', async () => {
  const folders = ['港', '船', 'web-app', 'web_app'];
  const map = await mapFiles(Object.fromEntries(folders.map((folder) => [`${folder}/a.ts`, 'let a;'])));
  expect(map.problems).toEqual([]);
  expect(map.namesIn('application')).toEqual(['Web App (web-app)', 'Web App (web_app)', '港', '船']);
});

it('says what it could not read', async () => {
  const map = await mapFiles({
    'app/boats.rb': '',
    'web/main.js': 'let a;',
    'package.json': '{',
    'compose.yml': 'services: [',
  });
  expect(map.namesIn('application')).toEqual(['App', 'Web']);
  expect(map.warnings.join('\n')).toContain('Imports in Ruby are not followed');
  expect(map.warnings.join('\n')).toContain('technologies are missing: package.json, compose.yml');
});

it('refuses a folder with no code, and an index that is turned off', async () => {
  await expect(mapFiles({ 'README.md': '' })).rejects.toThrow('There is no source code to map');
  const service = serviceFor(folderWith(FERRY_PROJECT), { usesCodeIndex: () => false });
  await expect(service.query('map', {})).rejects.toThrow('drbot.codeIndex');
});
