import { describe, expect, it } from 'vitest';
import { isTestPath, skipReasonOfPath, skipReasonOfText } from '../../../src/code/fileKinds';
import { parseFile } from '../../../src/code/parseFile';

async function parse(path: string, lines: string[]) {
  const parsed = await parseFile(path, `${lines.join('\n')}\n`);
  if (!parsed) throw new Error(`${path} has no grammar.`);
  return {
    ...parsed,
    definitions: parsed.definitions.map(
      ({ kind, name, line, endLine, startLine, isSignature }) =>
        `${kind} ${name} ${startLine ? `${startLine}<` : ''}${line}-${endLine}${isSignature ? ' signature' : ''}`,
    ),
    imports: parsed.imports.map(({ specifier, line, names }) =>
      [`${line} ${specifier}`, ...names.map(({ name, local, uses }) => `${name}>${local}@${uses}`)].join(' '),
    ),
    freeNames: parsed.freeNames?.map(({ name }) => name),
  };
}

describe('TypeScript and JavaScript', () => {
  it('qualifies definitions, and leaves out local variables and comments', async () => {
    const { definitions, hasSyntaxErrors } = await parse('a.tsx', [
      '// function ghost() {}',
      'export interface Port { open(): void; name: string }',
      '@Injectable()',
      'export class Dock {',
      '  size = 3;',
      '  @Get()',
      '  open() {',
      '    const local = 1;',
      '  }',
      '  close = () => {};',
      '}',
      'export const Page = memo(() => {',
      '  const onClick = useCallback(() => {}, []);',
      '  return <p onClick={onClick} />;',
      '});',
      'export const useStore = create((set) => ({ count: 0, reset: () => set({}) }));',
      'enum Tide { High, Low = 2 }',
      'namespace Sea { export const depth = 1; }',
      'export const { first, second: other } = pair;',
      "it('works', () => { const inTest = 1; });",
    ]);
    expect(hasSyntaxErrors).toBe(false);
    expect(definitions).toEqual([
      'interface Port 2-2',
      'method Port.open 2-2 signature',
      'property Port.name 2-2 signature',
      'class Dock 3<4-11',
      'property Dock.size 5-5',
      'method Dock.open 6<7-9',
      'method Dock.close 10-10',
      'function Page 12-15',
      'function Page.onClick 13-13',
      'variable useStore 16-16',
      'method useStore.reset 16-16',
      'enum Tide 17-17',
      'property Tide.High 17-17',
      'property Tide.Low 17-17',
      'namespace Sea 18-18',
      'variable Sea.depth 18-18',
      'variable first 19-19',
      'variable other 19-19',
    ]);
  });

  it('reads CommonJS exports and prototypes', async () => {
    const { definitions, imports, exportAliases } = await parse('a.cjs', [
      "const fs = require('fs');",
      'function Queue() {}',
      'Queue.prototype.push = function () { fs.statSync(); };',
      'exports.limit = 3;',
      'module.exports = Queue;',
    ]);
    expect(definitions).toEqual(['function Queue 2-2', 'method Queue.push 3-3', 'variable limit 4-4']);
    expect(imports).toEqual(['1 fs *>fs@ statSync>fs.statSync@3']);
    expect(exportAliases).toEqual([['default', 'Queue']]);
  });

  it('finds every form of import, and uses outside comments, strings and members', async () => {
    const { imports, exportAliases } = await parse('a.ts', [
      "import Dock, { moor as tie, type Rope } from './dock';",
      "import * as sea from './sea';",
      "import './setup';",
      "export * from './all';",
      "export { a as b } from './some';",
      "import old = require('./old');",
      "// tie; require('./comment')",
      "const text = 'tie' + other.tie;",
      'const rope: Rope = tie(`${Dock}`, sea.depth, { ...sea }, old);',
      'async function later() {',
      "  const { load } = await import('./lazy');",
      '  load();',
      '}',
      "load(() => import('./page'));",
      'export { rope as line };',
      'export default memo(later);',
    ]);
    expect(imports).toEqual([
      '1 ./dock default>Dock@9 moor>tie@9 Rope>Rope@9',
      '2 ./sea *>sea@9 depth>sea.depth@9',
      '3 ./setup',
      '4 ./all *>*@',
      '5 ./some a>b@',
      '6 ./old *>old@9',
      '11 ./lazy load>load@12',
      '14 ./page *>@14',
    ]);
    expect(exportAliases).toEqual([
      ['line', 'rope'],
      ['default', 'later'],
    ]);
  });

  it('gives what it can of a broken file, and says that it is broken', async () => {
    const parsed = await parse('a.ts', ['export function whole() {}', 'class { ) (']);
    expect(parsed.hasSyntaxErrors).toBe(true);
    expect(parsed.definitions).toContain('function whole 1-1');
  });

  it.each(['\r\n', '\r'])('reads a byte-order mark, wide characters and the line ending %j', async (end) => {
    const lines = ["import { größe } from './a';", "const wave = '🌊';", 'function f() {', '  größe();', '}'];
    const clean = await parseFile('a.ts', lines.join('\n'));
    expect(clean?.imports[0]?.names[0]?.uses).toEqual([4]);
    expect(await parseFile('a.ts', `\uFEFF${lines.join(end)}`)).toEqual(clean);
  });
});

it('reads Python', async () => {
  const { definitions, imports } = await parse('a.py', [
    'import os.path, json as j',
    'from ..models import Ship as S',
    'from . import *',
    'LIMIT = FLOOR = 3',
    '@register',
    'class Dock:',
    '    size: int = 1',
    '    async def open(self):',
    '        from tides import high',
    '        local = os.path.join(high, S)',
    '        def inner(): pass',
    '        # trailing',
    '',
    'high = j',
  ]);
  expect(definitions).toEqual([
    'variable LIMIT 4-4',
    'variable FLOOR 4-4',
    'class Dock 5<6-11',
    'property Dock.size 7-7',
    'method Dock.open 8-11',
    'function Dock.open.inner 11-11',
    'variable high 14-14',
  ]);
  expect(imports).toEqual([
    '1 os.path *>os.path@ join>os.path.join@10',
    '1 json *>j@14',
    '2 ..models Ship>S@10',
    '3 . *>*@',
    '9 tides high>high@10',
  ]);
});

it('reads Go', async () => {
  const parsed = await parse('a.go', [
    'package dock',
    'import (',
    '\t"example.test/port/ships/v2"',
    '\t_ "embed"',
    ')',
    'const Limit = 3',
    'type Dock[T any] struct { size int }',
    'type Opener interface { Open() }',
    'func (d *Dock[T]) Open(s ships.Ship) {',
    '\tlocal := helper(Options{Key: 1})',
    '\tships.Moor(local)',
    '}',
  ]);
  expect(parsed.definitions).toEqual([
    'variable Limit 6-6',
    'struct Dock 7-7',
    'property Dock.size 7-7',
    'interface Opener 8-8',
    'method Opener.Open 8-8 signature',
    'method Dock.Open 9-12',
  ]);
  expect(parsed.imports).toEqual([
    '3 example.test/port/ships/v2 *>ships@ Ship>ships.Ship@9 Moor>ships.Moor@11',
    '4 embed',
  ]);
  expect(parsed.packageName).toBe('dock');
  expect(parsed.freeNames).toEqual(expect.arrayContaining(['helper', 'Options']));
  for (const bound of ['local', 's', 'Key', 'Ship']) expect(parsed.freeNames).not.toContain(bound);
});

it('reads Java', async () => {
  const parsed = await parse('Dock.java', [
    'package port.dock;',
    'import port.ships.Ship;',
    'import static port.Tides.*;',
    '@Service',
    'public class Dock {',
    '  int size, depth;',
    '  Dock() {}',
    '  Rope moor(Ship ship) { return null; }',
    '  interface Listener { void moored(); }',
    '}',
  ]);
  expect(parsed.definitions).toEqual([
    'class Dock 4<5-10',
    'property Dock.size 6-6',
    'property Dock.depth 6-6',
    'method Dock.Dock 7-7',
    'method Dock.moor 8-8',
    'interface Dock.Listener 9-9',
    'method Dock.Listener.moored 9-9 signature',
  ]);
  expect(parsed.imports).toEqual(['2 port.ships.Ship Ship>Ship@8', '3 port.Tides.* *>*@']);
  expect(parsed.packageName).toBe('port.dock');
  expect(parsed.freeNames).toContain('Rope');
});

it('reads C#', async () => {
  const parsed = await parse('Dock.cs', [
    'using System.Text;',
    'namespace Port.Docks;',
    'public class Dock {',
    '  private int size;',
    '  public string Name { get; set; }',
    '  public int Open() => 1;',
    '}',
    'interface IDock { void Open(); }',
  ]);
  expect(parsed.definitions).toEqual([
    'class Dock 3-7',
    'property Dock.size 4-4',
    'property Dock.Name 5-5',
    'method Dock.Open 6-6',
    'interface IDock 8-8',
    'method IDock.Open 8-8 signature',
  ]);
  expect(parsed.imports).toEqual(['1 System.Text *>*@']);
  expect(parsed.packageName).toBe('Port.Docks');
});

it('reads Rust', async () => {
  const { definitions, imports } = await parse('dock.rs', [
    'use crate::ships::{self, Ship as Boat};',
    'pub struct Dock<T> { size: T }',
    'trait Open { fn open(&self); }',
    'impl<T> Open for Dock<T> {',
    '    fn open(&self) { ships::moor(Boat::new()); }',
    '}',
    'mod tides { pub fn high() {} }',
  ]);
  expect(definitions).toEqual([
    'struct Dock 2-2',
    'property Dock.size 2-2',
    'interface Open 3-3',
    'method Open.open 3-3 signature',
    'method Dock.open 5-5',
    'namespace tides 7-7',
    'function tides.high 7-7',
  ]);
  expect(imports).toEqual(['1 crate::ships ships>ships@5', '1 crate::ships::Ship Ship>Boat@5']);
});

it('returns undefined for a language that it does not know', async () => {
  expect(await parseFile('notes.md', '# Notes')).toBeUndefined();
});

it.each([
  ['src/a.test.ts', true],
  ['pkg/a_test.go', true],
  ['app/test_dock.py', true],
  ['src/test/java/Dock.java', true],
  ['Port.UnitTests/Dock.cs', true],
  ['src/main/java/port/test/Dock.java', false],
  ['src/latest/contest.py', false],
  ['src/spec/read.ts', false],
])('knows whether %s is a test', (path, isTest) => {
  expect(isTestPath(path)).toBe(isTest);
});

it.each([
  ['vendor/a/b.go', '', 'vendored'],
  ['api/a.pb.go', '', 'generated'],
  ['public/chart.min.js', '', 'minified'],
  ['a.go', '// Code generated by stringer. DO NOT EDIT.\npackage a', 'generated'],
  ['a.js', 'var a=1;'.repeat(1000), 'minified'],
  ['a.ts', '/** Writes the generated client. */\nconst mark = "@generated";', undefined],
])('knows why to skip %s', (path, text, reason) => {
  expect(skipReasonOfPath(path) ?? skipReasonOfText(path, text)).toBe(reason);
});
