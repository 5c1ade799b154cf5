import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { codeProject, service } from '../../support/codeProject';
import {
  MANIFEST,
  MODEL,
  SAMPLE,
  commitAll,
  copyOfSample,
  folderWith,
  git,
  serviceFor,
} from '../../support/modelFolder';

it.each([['check', 'No findings']])('one call answers %s', async (line, text) =>
  expect((await ask(SAMPLE, line)).text).toContain(text),
);

it('check says where source files went', async () => {
  const root = commitAll(copyOfSample());
  git(root, 'mv', 'src/watering/scheduler.ts', 'src/watering/rounds.ts');
  commitAll(root);
  git(root, 'mv', 'src/watering/rounds.ts', 'src/rounds.ts');
  renameSync(path.join(root, 'src/security/signature.ts'), path.join(root, 'src/signature.ts'));
  rmSync(path.join(root, 'checks/access.ts'));
  const moves = async (mayStartProcesses: boolean) =>
    (await serviceFor(root, { mayStartProcesses }).query('check', {})).data.items.map((item) => item.movedTo);
  expect(await moves(true)).toEqual(['src/signature.ts', 'src/rounds.ts', undefined]);
  expect(await moves(false)).toEqual(['src/signature.ts', undefined, undefined]);
});

it("check does not take one of DR's own files for a source that moved", async () => {
  const root = folderWith({
    ...MANIFEST,
    '.dr/README.md': '',
    [`${MODEL}/07_api/a.yaml`]: 'a: { name: A, source_reference: { locations: [{ file: README.md }] } }',
  });
  expect((await ask(commitAll(root), 'check')).text).toMatch(/README\.md, which is gone\.$/);
});

it('check gives a lost symbol the nearest one, or the file that now defines it', async () => {
  const root = codeProject(
    {
      'src/cart.ts': 'export class ShoppingCart {}\n',
      'src/pay/refunds.ts': '\nexport function issueRefund() {}\n',
    },
    { [service('cart')]: ['src/cart.ts ShopingCart'], [service('refunds')]: ['src/cart.ts issueRefund'] },
  );
  const { data, text } = await ask(root, 'check');
  expect(data).toMatchObject({
    items: [
      { kind: 'missing-symbol', id: service('cart'), subject: 'ShopingCart', nearest: 'ShoppingCart' },
      { kind: 'missing-symbol', id: service('refunds'), definedIn: 'src/pay/refunds.ts' },
    ],
  });
  expect(text).toContain('issueRefund is now defined at src/pay/refunds.ts:2.');
});

it.each([
  ['src/orders/shoppingCrat.ts', 'src/orders/shoppingCart.ts'],
  ['src/orders/shoppingCart.js', 'src/orders/shoppingCart.ts'],
  ['src/ordres/index.ts', 'src/orders/index.ts'],
  ['src/ordres', 'src/orders'],
  ['src/orders/invoices.ts', undefined],
])('check suggests the nearest path for %s', async (written, nearest) => {
  const code = { 'src/orders/shoppingCart.ts': '', 'src/orders/index.ts': '', 'src/users/index.ts': '' };
  const { data } = await serviceFor(codeProject(code, { [service('cart')]: [written] })).query('check', {});
  expect(data.items.map((item) => item.nearest)).toEqual([nearest]);
});

it('check groups lost files under the commit that removed them', async () => {
  const names = ['one', 'two', 'three'];
  const code = Object.fromEntries(names.map((name) => [`${name}.ts`, `export const ${name} = 1;\n`]));
  const root = commitAll(
    codeProject(code, Object.fromEntries([...names, 'never'].map((name) => [service(name), [`${name}.ts`]]))),
  );
  git(root, 'rm', '-q', 'one.ts');
  git(root, 'commit', '-qm', 'Drop one');
  git(root, 'rm', '-q', 'two.ts', 'three.ts');
  git(root, 'commit', '-qm', 'Drop the rest');
  expect((await ask(root, 'check')).text).toMatch(
    /"Drop the rest" \(.{10}\) removed 2 paths:\n.*two\.ts.*\n.*three\.ts.*\n.*"Drop one" \(.{10}\) removed 1 path:\n.*one\.ts.*\n.*no known commit:\n.*never\.ts/,
  );
});

it('check takes a layer', async () => {
  const root = codeProject({}, { [service('cart')]: ['cart.ts'], 'motivation.goal.sell': ['goals.md'] });
  expect((await ask(root, 'check --layer motivation')).data).toMatchObject({
    total: 1,
    items: [{ id: 'motivation.goal.sell' }],
  });
  await expect(ask(root, 'check --layer nonsense')).rejects.toThrow('no layer "nonsense"');
});
