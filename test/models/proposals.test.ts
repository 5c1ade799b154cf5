import { chmodSync, cpSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/modelFolder';
import { proposeIn } from '../support/proposalRig';
import { checkRandomOperations } from '../support/randomOperations';

const SOURCES = { 'src/a.ts': '', 'src/b.ts': '', 'src/c.ts': '' };

function writableCopyOf(name: string): string {
  const root = folderWith(SOURCES);
  cpSync(path.join(process.env.DRBOT_MODELS!, name), root, { recursive: true });
  for (const file of ['', ...readdirSync(root, { recursive: true, encoding: 'utf8' })]) {
    chmodSync(path.join(root, file), statSync(path.join(root, file)).mode | 0o200);
  }
  return root;
}

it("stages random operations in bookshop-0.9's changeset", async () => {
  await checkRandomOperations(writableCopyOf('bookshop-0.9'), Object.keys(SOURCES), 12);
});

it.each(['bookshop-0.9', 'viewer-0.8'])("applies random operations to %s's files", async (name) => {
  const root = writableCopyOf(name);
  rmSync(path.join(root, 'documentation-robotics/changesets'), { recursive: true, force: true });
  await checkRandomOperations(root, Object.keys(SOURCES), 12);
});

it.each(['viewer-0.7', 'viewer-0.8.1-transitional', 'context-studio-0.2'])(
  'refuses to write %s',
  async (name) => {
    const operation = { op: 'add', layer: 'motivation', type: 'goal', name: 'One More' };
    const { problems } = await proposeIn(writableCopyOf(name), operation);
    expect(problems[0]?.message).toContain('DrBot writes only the layout of spec 0.8.2 and later');
  },
);
