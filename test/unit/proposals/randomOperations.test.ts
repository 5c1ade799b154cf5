import { rmSync } from 'node:fs';
import path from 'node:path';
import { it } from 'vitest';
import { copyOfSample, folderWith } from '../../support/modelFolder';
import { checkRandomOperations } from '../../support/randomOperations';
import { specFiles } from '../../support/specFiles';
import { HAND_WRITTEN } from './handWritten';

const SAMPLE_FILES = ['src/api/routes.ts', 'src/ui/router.ts', 'db/schema.sql'];
const BAKERY_FILES = ['src/till.ts', 'src/oven.ts', 'src/sales.ts'];

it("stages random operations in the sample's changeset", async () => {
  await checkRandomOperations(copyOfSample(), SAMPLE_FILES, 20);
});

it("applies random operations to the sample's files", async () => {
  const root = copyOfSample();
  rmSync(path.join(root, 'documentation-robotics/changesets/.active'));
  await checkRandomOperations(root, SAMPLE_FILES, 25);
});

it.each([
  ['line feeds', (text: string) => text],
  ['a byte-order mark and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('applies random operations to a hand-written model with %s', async (_, save) => {
  const files = Object.fromEntries(Object.entries(HAND_WRITTEN).map(([file, text]) => [file, save(text)]));
  await checkRandomOperations(folderWith({ ...files, ...specFiles() }), BAKERY_FILES, 80);
});
