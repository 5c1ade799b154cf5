import { describe, expect, it } from 'vitest';
import type { CodeIndex } from '../../../src/code/codeIndex';
import { indexOf } from '../../support/indexedCode';

function destinations(index: CodeIndex, file: string): string[] {
  return index.importsOf(file).map((each) => each.target ?? (each.package ? `<${each.package}>` : 'nowhere'));
}

function namesByTarget(index: CodeIndex, file: string): string[] {
  return index
    .importsOf(file)
    .map(({ target, names }) => `${target}: ${names.map(({ name, uses }) => `${name}@${uses}`).join(' ')}`);
}

const importing = (...specifiers: string[]) => specifiers.map((each) => `import '${each}';`).join('\n');

describe('TypeScript and JavaScript', () => {
  it('resolves relative paths, index files, compiled names and other files', async () => {
    const index = await indexOf({
      'src/main.ts': importing(
        ...['./dock.js', './ships', './ships/', './look.css?inline', '..', './gone', '../../outside'],
        ...['fs/promises', 'node:test', '@scope/kit/part', 'react'],
      ),
      'src/dock.tsx': '',
      'src/ships.ts': '',
      'src/ships/index.js': '',
      'src/look.css': '',
      'index.ts': '',
    });
    expect(destinations(index, 'src/main.ts')).toEqual([
      ...['src/dock.tsx', 'src/ships.ts', 'src/ships/index.js', 'src/look.css', 'index.ts'],
      ...['nowhere', 'nowhere', '<node:fs>', '<node:test>', '<@scope/kit>', '<react>'],
    ]);
    expect(index.importersOf('src/dock.tsx')).toMatchObject([{ file: 'src/main.ts', line: 1 }]);
  });

  it.each([
    ['directly', { 'tsconfig.json': '{ "compilerOptions": { "paths": { "@port/*": ["./lib/*"] } } }' }],
    [
      'in a base, with comments',
      {
        'tsconfig.json': '{ "extends": "./config/base.json", }',
        'config/base.json': '// Shared\n{ "compilerOptions": { "paths": { "@port/*": ["../lib/*"] } } }',
      },
    ],
    [
      'in a referenced project',
      {
        'tsconfig.json': '{ "references": [{ "path": "./tsconfig.app.json" }] }',
        'tsconfig.app.json':
          '\uFEFF{ "compilerOptions": { "baseUrl": "lib", "paths": { "@port/*": ["*"] } } }',
      },
    ],
    [
      'beside a base that is not installed',
      {
        'tsconfig.json':
          '{ "extends": "absent/base", "compilerOptions": { "paths": { "@port/*": ["lib/*"] } } }',
      },
    ],
  ])('applies paths that are set %s', async (_, configs) => {
    const index = await indexOf({ ...configs, 'app/main.ts': importing('@port/dock'), 'lib/dock.ts': '' });
    expect(destinations(index, 'app/main.ts')).toEqual(['lib/dock.ts']);
  });

  it('resolves workspace packages to their sources', async () => {
    const index = await indexOf({
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/app/package.json': '{ "name": "app", "imports": { "#own/*": "./src/*.js" } }',
      'packages/app/src/main.ts': importing('@port/core', '@port/core/tools/rope', '#own/setup', '@/setup'),
      'packages/app/src/setup.ts': '',
      'packages/core/package.json': JSON.stringify({
        name: '@port/core',
        exports: { '.': { import: './dist/entry.mjs' }, './tools/*': './dist/kit/*.js' },
      }),
      'packages/core/src/entry.ts': '',
      'packages/core/src/kit/rope.ts': '',
    });
    expect(destinations(index, 'packages/app/src/main.ts')).toEqual([
      'packages/core/src/entry.ts',
      'packages/core/src/kit/rope.ts',
      'packages/app/src/setup.ts',
      'packages/app/src/setup.ts',
    ]);
  });

  it('does not take a folder for the published package of its name', async () => {
    const index = await indexOf({
      'package.json': '{ not json',
      'main.js': importing('redis'),
      'examples/redis/package.json': '{ "name": "redis" }',
      'examples/redis/index.js': '',
    });
    expect(destinations(index, 'main.js')).toEqual(['<redis>']);
  });

  it('follows a name through re-exports, and round a cycle only once', async () => {
    const index = await indexOf({
      'index.ts': "export * from './loop';\nexport * from './middle';\nexport * as all from './dock';",
      'loop.ts': "export * from './index';",
      'middle.ts':
        "import Dock from './dock';\nexport { Dock as Quay };\nexport { moor as tie } from './dock';",
      'dock.ts': 'export function moor(): void;\nexport function moor() {}\nexport default class Dock {}',
    });
    expect(index.originOf('index.ts', 'tie')).toMatchObject({ file: 'dock.ts', definition: { line: 2 } });
    expect(index.originOf('index.ts', 'Quay')).toMatchObject({ definition: { name: 'Dock' } });
    expect(index.originOf('index.ts', 'all')).toEqual({ file: 'dock.ts', definition: undefined });
    expect(index.originOf('index.ts', 'absent')).toBeUndefined();
  });
});

describe('Python', () => {
  const project = {
    'server/pyproject.toml': '',
    'server/src/port/__init__.py': 'from .dock import *\nfrom .main import main',
    'server/src/port/main.py': 'def main(): pass',
    'server/src/port/dock.py': 'class Dock:\n    def open(self): pass',
    'server/src/port/json.py': '',
    'server/src/port/tides/high.py': '',
  };

  it('resolves absolute and relative imports in a src layout', async () => {
    const index = await indexOf({
      ...project,
      'server/src/port/tides/low.py':
        'import json\nfrom ..dock import Dock\nfrom . import high\nimport port.gone\ndef f():\n    import port.main',
    });
    expect(destinations(index, 'server/src/port/tides/low.py')).toEqual([
      '<json>',
      'server/src/port/dock.py',
      'server/src/port/tides/high.py',
      'nowhere',
      'server/src/port/main.py',
    ]);
  });

  it('tells submodules from names, and follows a package to the definition', async () => {
    const index = await indexOf({
      ...project,
      'server/tests/test_dock.py': 'from port import dock, Dock, main\ndock.Dock()\nDock.open()',
    });
    expect(namesByTarget(index, 'server/tests/test_dock.py')).toEqual([
      'server/src/port/dock.py: *@ Dock@2',
      'server/src/port/__init__.py: Dock@3 main@',
    ]);
    expect(index.originOf('server/src/port/__init__.py', 'Dock')?.file).toBe('server/src/port/dock.py');
    expect(index.definitionsNamed('open')).toMatchObject([{ definition: { name: 'Dock.open' } }]);
    expect(index.definitionsNamed('ock.open')).toEqual([]);
  });
});

it('resolves Go to the files that define what is used, in its own package too', async () => {
  const index = await indexOf({
    'go.mod': 'module example.test/port\n',
    'main.go':
      'package main\nimport (\n"fmt"\n"example.test/port/dock"\n_ "example.test/port/tides"\n)\nfunc main() {\nfmt.Print(dock.Open())\nhelp()\n}',
    'help.go': 'package main\nfunc help() {}',
    'dock/open.go': 'package dock\nfunc Open() {}',
    'dock/close.go': 'package dock\nfunc Close() {}',
    'tides/tides.go': 'package tides',
  });
  expect(destinations(index, 'main.go')).toEqual(['<fmt>', 'dock/open.go', 'tides/tides.go', 'help.go']);
  expect(index.importersOf('help.go')).toMatchObject([{ line: 9, isImplicit: true }]);
});

it('resolves Java by declared package, with wildcards, static members and neighbours', async () => {
  const index = await indexOf({
    'a/Main.java':
      'package port;\nimport java.util.List;\nimport port.ships.*;\nimport static port.ships.Ship.launch;\nclass Main { Ship s = launch(); Dock d; }',
    'a/Dock.java': 'package port;\nclass Dock {}',
    'b/Ship.java': 'package port.ships;\npublic class Ship { static Ship launch() { return null; } }',
    'b/Ferry.java': 'package port.ships;\npublic class Ferry {}',
  });
  expect(index.importsOf('a/Main.java')[0]?.package).toBe('java.util');
  expect(namesByTarget(index, 'a/Main.java').slice(1)).toEqual([
    'b/Ship.java: Ship@5',
    'b/Ship.java: Ship.launch@5',
    'a/Dock.java: Dock@5',
  ]);
});

it('says that it does not resolve Rust to files', async () => {
  const index = await indexOf({ 'main.rs': 'use crate::dock::Dock;', 'dock.rs': 'pub struct Dock;' });
  expect(index.resolvesImports('main.rs')).toBe(false);
  expect(destinations(index, 'main.rs')).toEqual(['<crate::dock::Dock>']);
});
