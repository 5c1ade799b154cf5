import fc from 'fast-check';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runQuery } from '../../../src/queries/run';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { copyOfSample, locationOf, writeFiles } from '../../support/modelFolder';

const TOKENS = [
  ': ',
  '- ',
  '\n',
  '\t',
  '[',
  '{',
  '}',
  '"',
  '&a ',
  '*a ',
  '<<: ',
  '? ',
  '!!x ',
  '|\n',
  '---\n',
  '\0',
  '<<<<<<< x\n',
  '__proto__: ',
  'null',
  '\x1b[2J',
];
const edit = fc.tuple(
  fc.nat(),
  fc.nat(60),
  fc.oneof(
    fc.constantFrom(...TOKENS).map((token) => Buffer.from(token)),
    fc.uint8Array({ maxLength: 4 }),
  ),
);

it('no mutation of a model file crashes the reader or a query, or hides another file', async () => {
  const root = copyOfSample();
  const location = locationOf(root);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(path.sep, '/'))
    .filter((file) => file.startsWith('documentation-robotics') && statSync(path.join(root, file)).isFile())
    .sort();
  const sound = loadModel(location).base.elements;
  const chosen = fc.oneof(
    fc.constantFrom(...files),
    fc.constantFrom(...files.filter((file) => /changes\.|relationships/.test(file))),
  );

  const property = fc.asyncProperty(
    chosen,
    fc.array(edit, { minLength: 1, maxLength: 6 }),
    async (file, edits) => {
      const original = readFileSync(path.join(root, file));
      const mutated = edits.reduce((bytes, [at, cut, inserted]) => {
        const start = at % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + cut)]);
      }, original);
      writeFiles(root, { [file]: mutated });
      const model = loadModel(location);
      writeFiles(root, { [file]: original });

      expect(sound.filter((element) => element.file !== file && !model.base.resolve(element.id))).toEqual([]);
      for (const problem of model.problems) expect(problem.line).toBeGreaterThan(0);
      const id =
        model.elements.find((element) => element.staged ?? element.file === file)?.id ??
        model.elements[0]?.id;
      const requests = {
        overview: {},
        check: {},
        changeset: { id: model.changesets[0]?.id },
        find: { id },
        impact: { id },
        search: { query: 'water' },
      };
      for (const [name, input] of Object.entries(requests))
        expect(
          (await runQuery(model, location, { mayStartProcesses: false }, name, input)).text,
        ).not.toContain('\x1b');
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
});
