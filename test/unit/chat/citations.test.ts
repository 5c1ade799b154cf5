import fc from 'fast-check';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { AnswerReferences } from '../../../src/chat/citations/answerReferences';
import { ReferenceChecker, type CheckResult } from '../../../src/chat/citations/checker';
import { settledPart } from '../../../src/chat/citations/streamingText';
import { Transcript } from '../../../src/chat/conversation/transcript';
import { parseMarkdown } from '../../../src/protocol/references/markdown';
import { textRuns } from '../../../src/protocol/references/textRuns';
import { referenceTally } from '../../../src/protocol/transcript';
import { WorkspaceFiles } from '../../../src/chat/context/workspaceFiles';
import { spanFinder } from '../../../webview/chat/markdown/spans';
import { folderWith, MANIFEST, MODEL, serviceFor, type Files } from '../../support/modelFolder';

const PAY = 'api.operation.pay';
const BILLING = 'application.applicationservice.billing';
const UUID = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';

const checker = (more?: Files) => workspace(more).checker;

function workspace(more: Files = {}) {
  const root = folderWith({
    ...MANIFEST,
    ...more,
    [`${MODEL}/07_api/a.yaml`]: `pay: { id: ${PAY}, x-uses: ${BILLING}, x-tested-by: testing.suite.gone }\nsearch: { id: search }\nold: { id: api-endpoint-list-bikes }\n`,
    [`${MODEL}/05_application/a.yaml`]: `billing: { id: ${UUID}, path: ${BILLING} }\n`,
    [`${MODEL}/08_data-model/a.yaml`]:
      'order: { id: data_model.schema.order }\ntea: { id: data-model.schema.茶 }\n',
    [`${MODEL}/relationships.yaml`]: `- { source: ${UUID}, predicate: realizes, target: ${PAY} }\n`,
    'src/pay.ts': `export function charge() {}\n${'// More.\n'.repeat(11)}`,
    'src/ui/Canvas.tsx': 'one\r\ntwo\r\n',
    'src/ui/index.ts': '',
    'src/db/index.ts': '',
    'pkg/__init__.py': '',
    'package.json': '',
    'node_modules/react-dom/client.js': '',
    'my docs/café menu.md': 'one\ntwo\nthree',
    'app/[id]/page.tsx': '',
    'R&D/plan d’été (2).md': '',
  });
  symlinkSync(folderWith({ 'key.txt': '' }), path.join(root, 'outside'));
  const model = serviceFor(root);
  const fail = (message: string) => expect.fail(message);
  const files = new WorkspaceFiles(model.location, [root]);
  return { root, model, files, checker: new ReferenceChecker(model, files, { info: fail, warn: fail }) };
}

function summarize({ references, unchecked }: CheckResult): string[] {
  return [
    ...references.map(({ found, text }) => (found ? text : `!${text}`)),
    ...unchecked.map(({ text }) => `?${text}`),
  ];
}

const REAL = `${BILLING} --realizes--> ${PAY}`;
const INVENTED = `${BILLING} --calls--> ${PAY}`;

/** A reference that was not found is marked with `!`, and one that was not checked with `?`. */
test.each<[string, string[]]>([
  [`See ${PAY}, (${BILLING}).`, [PAY, BILLING]],
  [`**\`${PAY}\`** and _${BILLING}_'s part: ${PAY}`, [PAY, BILLING]],
  [
    `By UUID ${UUID}, but not 00000000-0000-4000-8000-000000000000`,
    [UUID, '!00000000-0000-4000-8000-000000000000'],
  ],
  [
    'data-model.schema.order or data\\_model.schema.order',
    ['data-model.schema.order', 'data_model.schema.order'],
  ],
  [`它依赖${PAY}和 data-model.schema.茶`, [PAY, 'data-model.schema.茶']],
  [
    'api.operation.refund, application.service.billing',
    ['!api.operation.refund', '!application.service.billing'],
  ],
  [
    'security.threat.spoofing and ux.widget.pay-button',
    ['!security.threat.spoofing', '!ux.widget.pay-button'],
  ],
  [
    'api-endpoint-list-bikes, api-endpoint-list-cars, api-first',
    ['api-endpoint-list-bikes', '!api-endpoint-list-cars'],
  ],
  ['We search with care.', []],
  ['The element `search`.', ['search']],
  ['api.github.com, `testing.utils.ts`, api.my-site.io, api.operation.json', ['?testing.utils.ts']],
  ['`api.client.fetchAll`, navigation.state.index, api.operation.run(), `api.operation.*`', []],
  [`https://example.com/${PAY}, me@${PAY}, 1.2.3, e.g. Node.js, React/Next.js, and/or`, []],
  [`\`${BILLING}\` --realizes--> \`${PAY}\``, [BILLING, `${BILLING} --realizes--> ${PAY}`, PAY]],
  [`\`${PAY} --realizes--> ${BILLING}\``, [PAY, `!${PAY} --realizes--> ${BILLING}`, BILLING]],
  [`${PAY}--realized-by-->${BILLING}`, [PAY, `${PAY} --realized-by--> ${BILLING}`, BILLING]],
  [
    `${PAY} --uses--> ${BILLING} --calls--> ${PAY}`,
    [PAY, `${PAY} --uses--> ${BILLING}`, BILLING, `!${BILLING} --calls--> ${PAY}`],
  ],
  ['See R&D/plan d’été (2).md, or app/[id]/page.tsx', ['R&D/plan d’été (2).md', 'app/[id]/page.tsx']],
  ['Pay --uses--> Billing', ['?Pay --uses--> Billing']],
  ['api.operation.list-*, api.operation.li*, api.operation.get-{id}, api.operation.get-<name>', []],
  ['api.operation.list-\\* or api.operation.lis… or api.operation.lis... or `api.operation.list-`', []],
  [
    `**api.operation.a**, *api.operation.b*, api.operation.c<br>${PAY}...`,
    ['!api.operation.a', '!api.operation.b', '!api.operation.c', PAY],
  ],
  [`\`${PAY}.description\`, data-model.schema.order.lines.total`, []],
  [`${PAY}--the busiest, and api.operation.refund--the other`, [PAY, '!api.operation.refund']],
  [`${PAY} --Uses--> ${BILLING}`, [PAY, `${PAY} --Uses--> ${BILLING}`, BILLING]],
  [`${PAY} --realized_by--> ${BILLING}`, [PAY, `${PAY} --realized_by--> ${BILLING}`, BILLING]],
  [
    `${PAY} --tested-by--> testing.suite.gone`,
    [PAY, `${PAY} --tested-by--> testing.suite.gone`, '!testing.suite.gone'],
  ],
  ['`src/pay.ts:1,7`, `src/pay.ts:3–9`', ['src/pay.ts:1,7', 'src/pay.ts:3–9']],
  ['`bin/run.sh config.yaml`, `src/…/pay.ts`, path/to/file.ts', ['!bin/run.sh']],
  ['1. ```ts\n   import "lib/other.js";\n   ```\n```x``` src/gone.ts', ['!src/gone.ts', '?lib/other.js']],
  ['In src/pay.ts:12, package.json and `src/gone.ts`.', ['src/pay.ts:12', 'package.json', '!src/gone.ts']],
  ['Read my docs/café menu.md:3 now', ['my docs/café menu.md:3']],
  ['Read `my docs/cafe\u0301 menu.md`', ['my docs/cafe\u0301 menu.md']],
  [
    '[menu](my%20docs/caf%C3%A9%20menu.md#L2), `app/[id]/page.tsx`',
    ['my docs/café menu.md#L2', 'app/[id]/page.tsx'],
  ],
  ['/etc/passwd, ../x.ts, `src/**/*.ts`, outside/key.txt', ['!outside/key.txt', '?../x.ts']],
  [`\`\`\`ts\nimport 'lib/other.js'; // ${PAY}\n\`\`\``, [PAY, '?lib/other.js']],
  [
    '`src/ghost.ts:useGhost`, BillingStore.ts:40, `Ghost.tsx`',
    ['!src/ghost.ts:useGhost', '!BillingStore.ts:40', '!Ghost.tsx'],
  ],
  ['src/pay.ts:charge(), `src/pay.ts#refund`', ['src/pay.ts:charge', '!src/pay.ts#refund']],
  [
    'src/pay.ts:13, src/pay.ts:5-40, src/pay.ts:12:80, src/pay.ts:0',
    ['!src/pay.ts:13', '!src/pay.ts:5-40', 'src/pay.ts:12:80', '!src/pay.ts:0'],
  ],
  [
    'ui/Canvas.tsx:2, `Canvas.tsx`, Canvas.tsx:3, i/Canvas.tsx',
    ['ui/Canvas.tsx:2', 'Canvas.tsx', '!Canvas.tsx:3', '!i/Canvas.tsx'],
  ],
  ['`index.ts`, /usr/lib/x.py:3, localhost:3000, api.github.com:443', ['?index.ts', '?/usr/lib/x.py:3']],
  ['pkg/__init__.py, `src/ui/` and `src/ghosts/`', ['pkg/__init__.py', 'src/ui/', '!src/ghosts/']],
  ['[the store][s] and src/**gone**.ts\n\n[s]: Store.ts', ['!Store.ts', '!src/gone.ts']],
  ['```\nError\n  at run (src/ghost.ts:4:2)\n```', ['!src/ghost.ts:4:2']],
  [
    '```\n00000000-0000-4000-8000-000000000000 <!-- a note -->\n```',
    ['?00000000-0000-4000-8000-000000000000'],
  ],
  [`${BILLING} → ${PAY}, and cause → effect`, [BILLING, PAY, `?${BILLING} → ${PAY}`]],
  [
    `${BILLING} --calls--> nothing, unlike ${PAY}`,
    [BILLING, PAY, `?${BILLING} --calls--> nothing, unlike ${PAY}`],
  ],
  [
    `${BILLING} --realizes--> ${PAY} and \`search\`.`,
    [BILLING, REAL, `!${BILLING} --realizes--> search`, PAY, 'search'],
  ],
  [`${BILLING} --realizes--> ${PAY}, and \`search\` does not.`, [BILLING, REAL, PAY, 'search']],
  [
    '`src/pay.ts` (line 40), `src/pay.ts`:41, src/pay.ts, lines 2-9',
    ['!src/pay.ts:40', '!src/pay.ts:41', 'src/pay.ts:2-9'],
  ],
  ['`src/pay.ts`, line 40 of the log', ['src/pay.ts']],
  [
    '`src/pay.ts:L2-L9`, src/pay.ts#L2C70, `@/ui/Canvas.tsx`',
    ['src/pay.ts:L2-L9', 'src/pay.ts#L2C70', '@/ui/Canvas.tsx'],
  ],
  ['pay.test.ts, `src/ui`, `src/ui/ghost`', ['!pay.test.ts', 'src/ui', '?src/ui/ghost']],
  [
    '`"api.operation.a"`, `find(api.operation.b)`, `[api.operation.c,api.operation.d]`, api.operation.e-f[1]',
    ['a', 'b', 'c', 'd', 'e-f'].map((slug) => `!api.operation.${slug}`),
  ],
  [
    `${BILLING} --realizes--> ${PAY} / \`search\`: both`,
    [BILLING, REAL, `!${BILLING} --realizes--> search`, PAY, 'search'],
  ],
  [`${BILLING} -.calls.-> ${PAY}`, [BILLING, `!${INVENTED}`, PAY]],
  [`${BILLING} -.->|realizes| ${PAY}`, [BILLING, REAL, PAY]],
  ['```mermaid\nflowchart LR\nA -->|calls| B\n```', ['?A -->|calls| B']],
  [
    `| From | Link | To |\n|-|-|-|\n| ${BILLING} | realizes | ${PAY} |\n| \`${BILLING}\` | calls | \`${PAY}\` |`,
    [BILLING, REAL, PAY, `?${INVENTED}`],
  ],
  [
    `Both data-model.schema.order and ${BILLING} --realizes--> ${PAY}`,
    ['data-model.schema.order', BILLING, `!data-model.schema.order --realizes--> ${PAY}`, REAL, PAY],
  ],
  [
    `Unlike data-model.schema.order, ${BILLING} --realizes--> ${PAY}`,
    ['data-model.schema.order', BILLING, REAL, PAY],
  ],
  ['See file:///usr/lib/x.py and `file:///usr/lib/y.py`', ['?/usr/lib/x.py', '?/usr/lib/y.py']],
  ['`application/vnd.api+json`, text/vnd.graphviz, `react-dom/client.js`', ['?react-dom/client.js']],
  ...[' ==calls==> ', ' calls → ', ' ← ', ' => ', ' --calls/uses--> ', ':\n- calls → '].map(
    (arrow): [string, string[]] => [BILLING + arrow + PAY, [BILLING, PAY, `?${BILLING} → ${PAY}`]],
  ),
])('%s', async (text, expected) => {
  expect(summarize(await checker().check(text))).toEqual(expected);
});

test('a missing id comes with the nearest real one', async () => {
  expect((await checker().check(`${BILLING}s`)).references).toMatchObject([
    { found: false, card: { id: BILLING } },
  ]);
});

test('what the active changeset deletes is still found, and shown as deleted', async () => {
  const { references } = await checker({
    'documentation-robotics/changesets/.active': 'one',
    'documentation-robotics/changesets/one/metadata.yaml': 'name: One\nstatus: staged\n',
    'documentation-robotics/changesets/one/changes.yaml': `- { type: delete, elementId: ${PAY} }`,
  }).check(`${BILLING} --realizes--> ${PAY}`);
  expect(summarize({ references, unchecked: [] })).toEqual([BILLING, REAL, PAY]);
  expect(references).toContainEqual(
    expect.objectContaining({ card: expect.objectContaining({ staged: 'deleted' }) }),
  );
});

test('a long answer is read to its end, in steps that let other work run', async () => {
  const check = checker();
  let turns = 0;
  const count = () => (turns++, (waiting = setImmediate(count)));
  let waiting: NodeJS.Immediate = setImmediate(count);
  const { references } = await check.check(`${'word '.repeat(40_000)}${'a'.repeat(5_000_000)} ${PAY}`);
  clearImmediate(waiting);
  expect(references).toMatchObject([{ text: PAY }]);
  expect(turns).toBeGreaterThan(600);
});

test('wherever a stream is cut, nothing is judged that the whole text does not name', async () => {
  const text = `So \`${PAY}\` --uses--> ${BILLING}.\nSee \`my docs/café menu.md\` and src/pay.ts:12 too`;
  const check = checker();
  const { references: whole } = await check.check(text);
  expect(whole).toHaveLength(5);
  for (let end = 0; end <= text.length; end++) {
    const { references } = await check.check(settledPart(text.slice(0, end)));
    expect(whole).toEqual(expect.arrayContaining(references));
  }
});

test('the page finds each reference whole, and a relation at its arrow', async () => {
  const text = `${PAY} --uses--> ${BILLING}, not x.${PAY} or ${PAY}-later; src/pay.ts:12.`;
  const { references } = await checker().check(`${PAY} --uses--> ${BILLING} src/pay.ts src/pay.ts:12`);
  const spans = spanFinder(references)(text);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([
    PAY,
    '--uses-->',
    BILLING,
    'src/pay.ts:12',
  ]);
});

test('no text makes the check fail, long runs included', async () => {
  const check = checker();
  const piece = fc.constantFrom(
    PAY,
    '`',
    '--',
    '-->',
    ' ',
    '\n',
    '](',
    ')',
    '%',
    '/',
    '.',
    '\0',
    '\ud800',
    '```',
    '..',
    'a',
  );
  const runs = fc.array(fc.tuple(piece, fc.constantFrom(1, 1, 1, 2, 20_000)), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(runs, async (parts) => {
      const { references } = await check.check(parts.map(([text, times]) => text.repeat(times)).join(''));
      expect(new Set(references.map(({ text }) => text)).size).toBe(references.length);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test.each([
  '**Billing** (`FROM`) --VERB--> **Pay** (`TO`)',
  '`FROM` (Billing Service) --VERB--> `TO` (Pay)',
  'FROM "Billing" --VERB--> the pay operation (TO)',
  '`FROM` `--VERB-->` `TO`',
  'FROM --VERB--> Pay First, Always (TO)',
  '`FROM` -- VERB --> `TO`',
  '`FROM` --**VERB**--> `TO`',
  '`FROM` **--VERB-->** `TO`',
  '`FROM` --`VERB`--> `TO`',
  '`FROM` —VERB→ `TO`',
  '`FROM` → VERB → `TO`',
  '`TO` <--VERB-- `FROM`',
  '- `FROM`\n  - --VERB--> `TO`',
  '### Billing (`FROM`)\n\n- It is old.\n- `--VERB-->` `TO`',
  '```\nFROM\n  └─ --VERB--> TO\n```',
  '```mermaid\ngraph LR\n  FROM -->|VERB| TO\n```',
  '| From | Link | To |\n|-|-|-|\n| `FROM` | --VERB--> | `TO` |',
  '> 1. FROM --VERB--> TO',
  '`FROM` --(VERB)--> `TO`',
  '`FROM` --VERB (inferred)--> `TO`',
  '```mermaid\ngraph LR\n  a["FROM"] -->|VERB| b["TO"]\n```',
])('a relation written as %j is checked, and the page finds its arrow', async (form) => {
  const check = checker();
  for (const [verb, expected] of [
    ['realizes', REAL],
    ['calls', `!${INVENTED}`],
  ] as const) {
    const markdown = form.replace('FROM', BILLING).replace('VERB', verb).replace('TO', PAY);
    const result = await check.check(markdown);
    expect(summarize(result).sort()).toEqual([BILLING, expected, PAY].sort());
    const runs = [...textRuns(parseMarkdown(markdown)).values()].map(({ run }) => run);
    const drawn = new Set(runs.flatMap(spanFinder(result.references)).map(({ reference }) => reference));
    expect(drawn).toEqual(new Set(result.references));
  }
});

test('an absolute path is checked if it lies in the workspace', async () => {
  const { root, checker } = workspace();
  const [real, invented] = [`${root}/src/pay.ts:12`, `${root}/src/nope.ts:12`];
  expect(summarize(await checker.check(`\`${real}\` and \`${invented}\``))).toEqual([real, `!${invented}`]);
});

test('the ending of a path opens the real file, and a symbol its line', async () => {
  const { references } = await checker().check('ui/Canvas.tsx:2, pay.ts:charge, pay.ts:99');
  expect(references).toMatchObject([
    { path: 'src/ui/Canvas.tsx', line: 2 },
    { path: 'src/pay.ts', line: 1 },
    { found: false, reason: 'The file has 12 lines.' },
  ]);
});

test('no number of other tokens hides an invention, and paths past the limit are counted', async () => {
  const many = (word: (index: number) => string) =>
    Array.from({ length: 5100 }, (_, index) => word(index)).join('\n');
  const answer = `\`\`\`\n${many((n) => `${n}.5 id_${n} a${n}/b`)}\n\`\`\`\n\nSee api.operation.refund in src/gone.ts.`;
  expect(summarize(await checker().check(answer))).toEqual([
    '!api.operation.refund',
    '!src/gone.ts',
    '?101 more possible paths',
  ]);
});

test('relations are checked in one call, and only once', async () => {
  const { model, checker } = workspace();
  const lookup = vi.spyOn(model, 'lookup');
  const answer = Array.from({ length: 200 }, (_, index) => `- ${PAY} --verb${index}--> ${BILLING}`).join(
    '\n',
  );
  expect((await checker.check(answer)).references).toHaveLength(202);
  await checker.check(answer);
  expect(lookup.mock.calls.map(([name]) => name)).toEqual(['judgeIds', 'judgeRelations']);
});

test('a check that fails says so in the tally', async () => {
  const { model, files } = workspace();
  vi.spyOn(model, 'lookup').mockRejectedValue(new Error('The worker stopped.'));
  const { unchecked } = await new ReferenceChecker(model, files, { info() {}, warn() {} }).check(PAY);
  expect(unchecked).toMatchObject([{ reason: 'The check failed: The worker stopped.' }]);
  expect(referenceTally([], unchecked)).toBe('1 reference not checked');
});

test('a tally with nothing found leads with what is missing', async () => {
  const entry = {
    kind: 'text',
    id: 'a',
    text: 'api.operation.refund and api.operation.pa',
    streaming: false,
  } as const;
  const transcript = new Transcript('chat', {}, [entry], undefined, () => {});
  const { citations, unchecked } = await new AnswerReferences(transcript, checker()).finish([entry], true);
  expect(referenceTally(citations, unchecked)).toBe('1 reference not found in the model, 1 not checked');
});

test('the last word of an answer that was cut off is not called an invention', async () => {
  const entry = { kind: 'text', id: 'a', text: `${PAY} and api.operation.pa`, streaming: false } as const;
  const transcript = new Transcript('chat', {}, [entry], undefined, () => {});
  const { citations, unchecked } = await new AnswerReferences(transcript, checker()).finish([entry], true);
  expect(referenceTally(citations, unchecked)).toBe('1 reference found in the model, 1 not checked');
  expect(transcript.find('a')).toMatchObject({ references: [{ text: PAY }] });
});

test('a path whose line is written apart from it is drawn as a link to that line', async () => {
  const text = 'See src/pay.ts (line 3).';
  const { references } = await checker().check(text);
  expect(spanFinder(references)(text)).toMatchObject([{ start: 4, end: 14, reference: { line: 3 } }]);
});
