import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Finding } from '../../../src/queries/kit/findings';
import { MAX_OF_A_KIND, rationFindings } from '../../../src/service/lookups/problems';
import { makeModel } from '../../support/makeModel';
import { folderWith, MODEL, serviceFor, writeFiles } from '../../support/modelFolder';

describe('findings in the Problems panel', () => {
  const gone = Array.from({ length: 500 }, (_, n): Finding => ({
    kind: 'missing-source',
    file: `f${n % 10}`,
    line: n,
    message: 'gone',
  }));
  const broken: Finding = { kind: 'unreadable', file: 'x', line: 1, message: 'broken' };

  it('are a few of each kind and a count of the rest', () => {
    const shown = rationFindings([...gone, broken], () => false);
    expect(shown).toHaveLength(MAX_OF_A_KIND + 2);
    expect(shown[MAX_OF_A_KIND]?.message).toMatch(/^480 more/);
    expect(shown).toContain(broken);
  });

  it('are complete for a file on screen', () => {
    const shown = rationFindings(gone, (file) => file === 'f3');
    expect(shown.filter(({ file }) => file === 'f3')).toHaveLength(50);
    expect(shown.at(-1)?.message).toMatch(/^432 more/);
  });

  it('stay within what the editor shows of one file, and count the rest', () => {
    const flood = Array.from({ length: 25_000 }, (_, line) => ({ ...broken, line }));
    const shown = rationFindings(flood, () => true);
    expect(shown).toHaveLength(901);
    expect(shown.at(-1)?.message).toMatch(/^24100 more/);
  });

  it('are chosen beside the model, and held against the disk again only when asked', async () => {
    const root = folderWith();
    makeModel(root, 390);
    const model = serviceFor(root);
    const few = await model.lookup('problems', { onScreen: [], recheck: true });
    expect(few).toHaveLength(MAX_OF_A_KIND + 1);

    const file = path.join(root, MODEL, '07_api/operation.yaml');
    const inFile = async (recheck: boolean) =>
      (await model.lookup('problems', { onScreen: [file], recheck })).filter(
        (each) => each.file === file && each.kind === 'missing-source',
      );
    const [first] = await inFile(false);
    writeFiles(root, { [first!.subject!]: '' });
    expect(await inFile(false)).toHaveLength(30);
    expect(await inFile(true)).toHaveLength(29);
  });
});
