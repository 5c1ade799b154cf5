import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { tableCsv, tableMarkdown } from '../../../src/protocol/tableExport';
import { bundleCli } from '../../support/bundleCli';
import {
  MANIFEST,
  MODEL,
  SAMPLE,
  commitAll,
  folderWith,
  serviceFor,
  writeFiles,
} from '../../support/modelFolder';

const HOSTILE = '<img src=x> [run](http://a.example) *b* `c` @octocat #12 a\\|b "] --> {0}';
const CART = 'application.applicationservice.cart';
const PAY = 'api.operation.pay';

const cli = bundleCli();
const drbot = (root: string, args: string[], input?: string) =>
  spawnSync(process.execPath, [cli, ...args, '-C', root], { encoding: 'utf8', input });

const model = (name: string) => ({
  ...MANIFEST,
  [`${MODEL}/05_application/all.yaml`]: stringify({
    cart: {
      id: CART,
      name,
      source_reference: { locations: [{ file: 'src/cart.ts' }, { file: `src/${name.replace('://', '')}` }] },
    },
  }),
  [`${MODEL}/07_api/all.yaml`]: stringify({ pay: { id: PAY, name: 'Pay' } }),
  [`${MODEL}/relationships.yaml`]: stringify([{ source: PAY, predicate: name, target: CART }]),
  '.drbot/rules/no names.sql': "-- No names\nSELECT id, name FROM elements WHERE layer = 'application'",
  'src/cart.ts': `export const cart = ${name.length};\n`,
});

/** A model in the folder `my shop` of a repository, whose uncommitted edit makes a name, a path and a predicate hostile. */
function shop(): string {
  const root = path.join(folderWith(), 'my shop');
  writeFiles(root, model('Cart'));
  commitAll(path.dirname(root));
  writeFiles(root, model(HOSTILE));
  return root;
}

const toHtml = (markdown: string) => new MarkdownIt({ html: true, linkify: true }).render(markdown);

describe('markdown', () => {
  it.each([
    [['diff', 'HEAD'], 'Changes to the model'],
    [['changes'], 'Architecture review'],
    [['drift'], 'Drift between'],
    [['check'], 'Model check: 2 findings'],
    [['sql', 'SELECT id, name FROM elements'], '<table>'],
    [['find', CART], '<pre>'],
  ])('of %s keeps names as text', (args, expected) => {
    const html = toHtml(drbot(shop(), [...args, '--format', 'markdown']).stdout);
    expect(html).toContain(expected);
    expect(html).toContain('&lt;img');
    expect(html.replace(/<code[^]*?<\/code>/g, '')).not.toMatch(/<img|<a |<em>b|@octocat|#12/);
  });
});

describe('mermaid', () => {
  it.each([
    [['trace', CART], 'n1 -->|'],
    [['impact', CART], 'n1 -->|'],
    [['path', PAY, CART], 'n0 -->|'],
    [['overview'], 'n1 -->|"1 link"| n0'],
  ])('of %s has model text only as entity codes in quotes', (args, arrow) => {
    const { stdout } = drbot(shop(), [...args, '--format', 'mermaid']);
    expect(stdout).toMatch(/^flowchart /);
    expect(stdout).toContain(arrow);
    expect(stdout).not.toMatch(/[<`{*]/);
    expect(stdout.replace(/"[^"\n]*"/g, '')).not.toMatch(/"|img|octocat/);
  });

  it('is refused where there is nothing to draw', () => {
    expect(drbot(SAMPLE, ['list', '--format', 'mermaid'])).toMatchObject({ status: 2, stdout: '' });
  });
});

it('sarif places each finding from the git root, and keeps the exit code', () => {
  const { status, stdout } = drbot(shop(), ['check', '--format', 'sarif']);
  const { version, runs } = JSON.parse(stdout);
  expect({ status, version }).toEqual({ status: 1, version: '2.1.0' });
  expect(runs[0].tool.driver.rules).toMatchObject([{ id: 'missing-source' }, { id: 'rule/no names' }]);
  expect(runs[0].results[1]).toMatchObject({
    ruleIndex: 1,
    level: 'error',
    message: { text: expect.stringMatching(/\\\[run\\\].*\{\{0\}\}/) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: `my%20shop/${MODEL}/05_application/all.yaml` },
          region: { startLine: 1 },
        },
      },
    ],
  });
});

it('takes a statement that begins with a comment, or comes on stdin, and no unknown option', () => {
  const statement = '-- How many?\nSELECT 6 * 7';
  expect(drbot(SAMPLE, ['sql', statement]).stdout).toMatch(/\n42\n$/);
  expect(drbot(SAMPLE, ['sql', '-'], statement).stdout).toMatch(/\n42\n$/);
  expect(drbot(SAMPLE, ['sql', 'SELECT 1', '--limt', '3'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('limt'),
  });
});

it('every example in docs/reference/sql.md runs on the sample', async () => {
  const [, block = ''] = /```sql\n([^]*?)```/.exec(readFileSync('docs/reference/sql.md', 'utf8')) ?? [];
  const statements = block.split('\n\n');
  expect(statements).toHaveLength(4);
  for (const statement of statements) {
    expect((await serviceFor(SAMPLE).query('sql', { statement })).data.hints, statement).toEqual([]);
  }
});

describe('a table', () => {
  it('as CSV holds no formula', () => {
    const rows = [
      ['=1+1', -2, null],
      ['-x', ' @y', 'a "b",\n+c\n- d'],
    ];
    expect(tableCsv({ columns: ['=a', 'b', 'c'], rows })).toBe(
      `"'=a","b","c"\r\n"'=1+1",-2,\r\n"'-x","' @y","a ""b"",\n'+c\n- d"\r\n`,
    );
  });

  it('as Markdown keeps each cell in its column', () => {
    const html = toHtml(tableMarkdown({ columns: ['a|b', 'c'], rows: [[`${HOSTILE}\nmore`, 'last']] }));
    expect(html.match(/<td>/g)).toHaveLength(2);
    expect(html).toContain('<td>last</td>');
  });

  it('keeps a bar in a cell apart from those between cells, in the text and in the view', async () => {
    const input = { statement: `SELECT 'a | b' AS "x|y", NULL, 7, '007' FROM elements`, offset: 1, limit: 1 };
    const { text, view } = await serviceFor(SAMPLE).draw('sql', { input, size: 50 });
    expect(text).toContain('a \\| b | NULL | 7 | 007');
    expect(view).toMatchObject({
      columns: ['x|y', 'NULL', '7', "'007'"],
      rows: [['a | b', null, 7, '007']],
      total: 44,
      offset: 1,
      notes: [{ text: expect.stringContaining('changeset') }],
    });
  });
});
