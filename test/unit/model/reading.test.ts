import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { MANIFEST, MODEL, folderWith, locationOf, type Files } from '../../support/modelFolder';

const FILE = `${MODEL}/04_application/service.yaml`;
const CLEAN = `a:
  id: application.service.café
  name: 1.10
  x-uses: [application.service.支払い]
b:
  id: application.service.支払い
  name: 2026-01-02
`;
const load = (files: Files) => loadModel(locationOf(folderWith({ ...MANIFEST, ...files })));
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('files as people save them', () => {
  it.each<[string, string | Uint8Array, string?]>([
    ['clean', CLEAN],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16LE', utf16(`\uFEFF${CLEAN}`)],
    ['UTF-16BE', utf16(`\uFEFF${CLEAN}`).swap16()],
    ['.yml', CLEAN, FILE.replace('.yaml', '.yml')],
    ['.YAML', CLEAN, FILE.replace('.yaml', '.YAML')],
    ['markers and comments', `# Note\n---\n${CLEAN.replace('b:', '---\nb: # two')}...\n`],
    [
      'flow style',
      '{a: {id: application.service.café, name: 1.10, x-uses: [application.service.支払い]}, b: {id: application.service.支払い, name: 2026-01-02}}',
    ],
    ['anchors and merges', `.base: &base\n  name: 1.10\n${CLEAN.replace('name: 1.10', '<<: *base')}`],
  ])('%s', (_, content, file = FILE) => {
    const model = load({ [file]: content, [`${MODEL}/04_application/empty.yaml`]: '# Nothing yet\n' });
    expect(model.problems).toEqual([]);
    expect(model.elements.map(({ name }) => name)).toEqual(['1.10', '2026-01-02']);
    expect(model.links).toMatchObject([
      { source: 'application.service.café', predicate: 'x-uses', target: 'application.service.支払い' },
    ]);
    expect(model.links[0]?.dangling).toBeUndefined();
  });
});

describe('damaged files', () => {
  const bomb = Array.from(
    { length: 9 },
    (_, n) =>
      `k${n}: &k${n} [${
        n
          ? Array(9)
              .fill(`*k${n - 1}`)
              .join()
          : 'x'
      }]`,
  ).join('\n');
  it.each<[string, string | Uint8Array, number, RegExp, string[]]>([
    ['bad YAML', 'a:\n  name: A\nb:\n  name: B: C\nc:\n  name: C\n', 4, /Invalid YAML/, ['A', 'C']],
    [
      'a conflict',
      'a:\n  name: A\nb:\n<<<<<<< HEAD\n  name: B\n=======\n  name: X\n>>>>>>> other\nc:\n  name: C\n',
      4,
      /merge-conflict/,
      ['A', 'C'],
    ],
    ['a code fence', '```yaml\na:\n  name: A\n```\n', 1, /code fence/, []],
    ['a no-break space', 'a:\n  id:\u00a0a\n  name: A\n', 3, /no-break/, []],
    ['tabs', 'a:\n\tname: A\n', 2, /not tabs/, []],
    ['Windows-1252', Buffer.from('a:\n  name: Café\n', 'latin1'), 2, /legacy encoding/, []],
    ['UTF-16 without a mark', utf16('a:\n  name: A\n'), 1, /without a byte-order mark/, []],
    ['a repeated key', 'a:\n  id: one\n  name: A\na:\n  id: two\n  name: B\n', 4, /repeated/, ['A', 'B']],
    ['a repeated id', 'a:\n  id: one\n  name: A\nb:\n  id: one\n  name: B\n', 4, /already used/, ['A', 'B']],
    ['an entry that is no element', 'a:\n  name: A\nb: text\n', 3, /not an element/, ['A']],
    ['deep nesting', `a: ${'['.repeat(100)}${']'.repeat(100)}`, 1, /100 levels/, []],
    ['very deep nesting', `a: ${'['.repeat(50_000)}`, 1, /100 levels/, []],
    ['an alias bomb', bomb, 7, /million values/, []],
    ['a huge file', Buffer.alloc(64 * 1024 * 1024 + 1, 32), 1, /64 MiB/, []],
  ])('%s is reported, and the rest loads', (_, content, line, cause, names) => {
    const model = load({ [FILE]: content, [`${MODEL}/01_motivation/goal.yaml`]: 'g:\n  name: Goal\n' });
    expect(model.problems).toMatchObject([{ file: FILE, line, message: expect.stringMatching(cause) }]);
    expect(model.elements.map(({ name }) => name)).toEqual(['Goal', ...names]);
  });

  it.each([`${MODEL}/07_api`, `${MODEL}/relationships.yaml`])(
    'a broken link at %s is reported once',
    (file) => {
      const root = folderWith({ ...MANIFEST, [FILE]: CLEAN });
      symlinkSync(path.join(root, 'gone'), path.join(root, file), 'junction');
      expect(loadModel(locationOf(root))).toMatchObject({
        problems: [{ kind: 'unreadable', file, message: expect.stringContaining('link') }],
        damagedFiles: [file],
        elements: { length: 2 },
      });
    },
  );
});

it('reads every shape, spelling and folder, with lines', () => {
  const uuid = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';
  const model = load({
    [`${MODEL}/07_data_model/schemas.yaml`]:
      'old:\n  id: data_model.schema.old\n  path: /api/old\n  documentation: |\n    Text\n\nbare:\n  refs:\n    - id: data-model.schema.old\n    - api.operation.gone\n',
    [`${MODEL}/08_data-model/x.yaml`]: `${uuid}:\n  id: ${uuid}\n  properties:\n    __elementId__: data-model.schema.mid\n    source: { reference: { locations: [{ file: a.ts, symbol: A }] } }\n`,
    [`${MODEL}/14_quantum/x.yaml`]: 'q:\n  path: quantum.qubit.q\n  type: qubit\n',
    [`${MODEL}/relationships.yaml`]: [uuid.toUpperCase(), 'data-model.schema.mid']
      .map((source) => `- source: ${source}\n  predicate: entangles\n  target: quantum.qubit.q\n`)
      .join(''),
  });
  expect(model.elements).toMatchObject([
    {
      id: 'data_model.schema.old',
      layer: 'data-model',
      type: 'schema',
      description: 'Text',
      line: 1,
      endLine: 5,
    },
    { id: 'data-model.bare', type: 'schema', line: 7, endLine: 10 },
    { id: 'data-model.schema.mid', uuid, sources: [{ file: 'a.ts', symbol: 'A', line: 5 }] },
    { id: 'quantum.qubit.q', layer: 'quantum' },
  ]);
  expect(model.links).toMatchObject([
    { source: 'data-model.schema.mid', predicate: 'entangles', via: 'declared', line: 1 },
    { target: 'data_model.schema.old', predicate: 'refs', via: 'inline', line: 9 },
    { target: 'api.operation.gone', dangling: 'target', line: 10 },
  ]);
  expect(model.layers.at(-1)?.id).toBe('quantum');
});

it('takes layers and inverses from the installed spec, and the rest from the built-in tables', () => {
  const model = load({
    '.dr/spec/api.json': JSON.stringify({
      layer: { id: 'api', description: 'Our contracts', inspired_by: { standard: 'OpenAPI 4' } },
    }),
    '.dr/spec/base.json': JSON.stringify({ predicates: { feeds: { inverse: 'fed-by' } } }),
  });
  expect(model.layers).toHaveLength(13);
  expect(model.layers[6]).toEqual({
    id: 'api',
    title: 'API',
    purpose: 'Our contracts',
    standard: 'OpenAPI 4',
  });
  expect(
    ['feeds', 'applies', 'uses', 'accesses', 'influence'].map((name) => model.predicates.inverse(name)),
  ).toEqual(['fed-by', 'applied-by', 'used-by', 'accessed-by', 'influenced-by']);
});

describe('changesets', () => {
  const row = '{ source: a, predicate: uses, target: b }';
  const withStatus = (status: string) =>
    load({
      [FILE]: 'a: { id: a, name: A }\nb: { id: b, name: B }\n',
      [`${MODEL}/relationships.yaml`]: `- ${row}\n`,
      'documentation-robotics/changesets/.active': 'one\r\n',
      'documentation-robotics/changesets/one/metadata.yaml': `name: One\nstatus: ${status}\n`,
      'documentation-robotics/changesets/one/changes.yaml': `
- { type: update, elementId: c, layerName: api, after: { name: C2 }, sequenceNumber: 1 }
- { type: add, elementId: c, layerName: api, after: { name: C }, sequenceNumber: 0 }
- { type: update, elementId: a, layerName: application, after: { name: A2 }, sequenceNumber: 2 }
- { type: relationship-delete, before: ${row}, sequenceNumber: 3 }
- { type: relationship-add, elementId: "a::uses::c", sequenceNumber: 4 }
- { type: delete, elementId: b, sequenceNumber: 5 }`,
    });

  it('applies a staged one in sequence, and marks what it touches', () => {
    const model = withStatus('staged');
    expect(model.elements).toMatchObject([
      { name: 'A2', staged: 'updated', file: FILE },
      { name: 'C2', staged: 'added' },
    ]);
    expect(model.removed).toMatchObject([{ id: 'b', staged: 'deleted' }]);
    expect(model.links).toMatchObject([{ target: 'c', staged: 'added' }]);
    expect(model.base.links).toMatchObject([{ target: 'b' }]);
  });

  it('reports a status that is no word', () =>
    expect(withStatus('staged.').problems).toMatchObject([{ kind: 'invalid', line: 2 }]));

  it('reports a merge conflict in the marker', () => {
    const file = 'documentation-robotics/changesets/.active';
    expect(load({ [file]: '<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> other\n' })).toMatchObject({
      marker: undefined,
      problems: [{ file, line: 1, message: expect.stringContaining('merge-conflict') }],
      damagedFiles: [file],
    });
  });

  it('reports changes that have no metadata', () => {
    const file = 'documentation-robotics/changesets/one/changes.yaml';
    expect(load({ [file]: '[]' }).problems).toMatchObject([
      { file, message: expect.stringContaining('metadata.yaml') },
    ]);
  });

  it('ignores a stale marker', () =>
    expect(withStatus('committed').elements.map(({ name }) => name)).toEqual(['A', 'B']));
});
