import fc from 'fast-check';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ReferenceChecker } from '../../../src/chat/citations/checker';
import { settledPart } from '../../../src/chat/citations/mentions';
import { WorkspaceFiles } from '../../../src/chat/context/workspaceFiles';
import { spanFinder } from '../../../webview/chat/markdown/spans';
import { folderWith, MANIFEST, MODEL, serviceFor, type Files } from '../../support/modelFolder';

const PAY = 'api.operation.pay';
const BILLING = 'application.applicationservice.billing';
const UUID = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';

function checker(more: Files = {}) {
  const root = folderWith({
    ...MANIFEST,
    ...more,
    [`${MODEL}/07_api/a.yaml`]: `pay: { id: ${PAY}, x-uses: ${BILLING}, x-tested-by: testing.suite.gone }\nsearch: { id: search }\nold: { id: api-endpoint-list-bikes }\n`,
    [`${MODEL}/05_application/a.yaml`]: `billing: { id: ${UUID}, path: ${BILLING} }\n`,
    [`${MODEL}/08_data-model/a.yaml`]:
      'order: { id: data_model.schema.order }\ntea: { id: data-model.schema.茶 }\n',
    [`${MODEL}/relationships.yaml`]: `- { source: ${UUID}, predicate: realizes, target: ${PAY} }\n`,
    'src/pay.ts': '',
    'package.json': '',
    'my docs/café menu.md': '',
    'app/[id]/page.tsx': '',
    'R&D/plan d’été (2).md': '',
  });
  symlinkSync(folderWith({ 'key.txt': '' }), path.join(root, 'outside'));
  const model = serviceFor(root);
  const fail = (message: string) => expect.fail(message);
  return new ReferenceChecker(model, new WorkspaceFiles(model.location, [root]), { info: fail, warn: fail });
}

/** A reference that was not found is marked with `!`. */
test.each<[string, string[]]>([
  [`See ${PAY}, (${BILLING}).`, [PAY, BILLING]],
  [`**\`${PAY}\`** and _${BILLING}_'s part: ${PAY}`, [PAY, BILLING]],
  [`By UUID ${UUID}, but not 00000000-0000-4000-8000-000000000000`, [UUID]],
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
  ['api.github.com, `testing.utils.ts`, api.my-site.io, api.operation.json', []],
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
  ['Pay --uses--> Billing', []],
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
  ['1. ```ts\n   import "lib/other.js";\n   ```\n```x``` src/gone.ts', ['!src/gone.ts']],
  ['In src/pay.ts:12, package.json and `src/gone.ts`.', ['src/pay.ts:12', 'package.json', '!src/gone.ts']],
  ['Read my docs/café menu.md:3 now', ['my docs/café menu.md:3']],
  ['Read `my docs/cafe\u0301 menu.md`', ['my docs/cafe\u0301 menu.md']],
  [
    '[menu](my%20docs/caf%C3%A9%20menu.md#L2), `app/[id]/page.tsx`',
    ['my docs/café menu.md#L2', 'app/[id]/page.tsx'],
  ],
  ['/etc/passwd, ../x.ts, `src/**/*.ts`, outside/key.txt', ['!outside/key.txt']],
  [`\`\`\`ts\nimport 'lib/other.js'; // ${PAY}\n\`\`\``, [PAY]],
])('%s', async (text, expected) => {
  const references = await checker().check(text);
  expect(references.map((reference) => (reference.found ? '' : '!') + reference.text)).toEqual(expected);
});

test('a missing id comes with the nearest real one', async () => {
  expect(await checker().check(`${BILLING}s`)).toMatchObject([{ found: false, card: { id: BILLING } }]);
});

test('what the active changeset deletes is still found, and shown as deleted', async () => {
  const references = await checker({
    'documentation-robotics/changesets/.active': 'one',
    'documentation-robotics/changesets/one/metadata.yaml': 'name: One\nstatus: staged\n',
    'documentation-robotics/changesets/one/changes.yaml': `- { type: delete, elementId: ${PAY} }`,
  }).check(`${BILLING} --realizes--> ${PAY}`);
  expect(references.map(({ found }) => found)).toEqual([true, true, true]);
  expect(references).toContainEqual(
    expect.objectContaining({ card: expect.objectContaining({ staged: 'deleted' }) }),
  );
});

test('a long answer is read to its end, in steps that let other work run', async () => {
  const check = checker();
  let turns = 0;
  const count = () => (turns++, (waiting = setImmediate(count)));
  let waiting: NodeJS.Immediate = setImmediate(count);
  const references = await check.check(`${'word '.repeat(40_000)}${'a'.repeat(5_000_000)} ${PAY}`);
  clearImmediate(waiting);
  expect(references).toMatchObject([{ text: PAY }]);
  expect(turns).toBeGreaterThan(600);
});

test('wherever a stream is cut, nothing is judged that the whole text does not name', async () => {
  const text = `So \`${PAY}\` --uses--> ${BILLING}.\nSee \`my docs/café menu.md\` and src/pay.ts:12 too`;
  const check = checker();
  const whole = await check.check(text);
  expect(whole).toHaveLength(5);
  for (let end = 0; end <= text.length; end++) {
    expect(whole).toEqual(expect.arrayContaining(await check.check(settledPart(text.slice(0, end)))));
  }
});

test('the page finds each reference whole, and a relation at its arrow', async () => {
  const text = `${PAY} --uses--> ${BILLING}, not x.${PAY} or ${PAY}-later; src/pay.ts:12.`;
  const spans = spanFinder(await checker().check(`${PAY} --uses--> ${BILLING} src/pay.ts src/pay.ts:12`))(
    text,
  );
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
      const references = await check.check(parts.map(([text, times]) => text.repeat(times)).join(''));
      expect(new Set(references.map(({ text }) => text)).size).toBe(references.length);
    }),
    { seed: 7, numRuns: 150 },
  );
});
