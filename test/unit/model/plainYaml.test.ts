import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { parsePlainYaml } from '../../../src/model/syntax/plainYaml';
import { parseTree } from '../../../src/model/syntax/tree';
import { MODEL, SAMPLE } from '../../support/modelFolder';

const rarely = (usual: string[], odd: string[]) =>
  fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...usual) }, fc.constantFrom(...odd));
const line = fc
  .tuple(
    rarely(['', '', '  '], [' ', '    ', '\t']),
    rarely(['', '', '- '], ['-', '-   ', '- - ', '# ', '? ']),
    rarely(['a: ', 'b: ', 'c.d: ', 'e:', '1: ', ''], ['f :', 'null: ', '__proto__: ', '<<: ', '---', '...']),
    rarely(
      ['', 'x', 'two words', '1.10', '7'],
      [
        '~',
        '[]',
        '{}',
        '"q: #"',
        "'it''s'",
        'a:b',
        'a: b',
        'a:',
        'a #b',
        'a#b',
        'x ',
        '-1',
        '|',
        '&k',
        '*k',
        '[a]',
        '語\u00a0',
      ],
    ),
  )
  .map((parts) => parts.join(''));

it('gives the same tree as the full parser for whatever it accepts', () => {
  let accepted = 0;
  const property = fc.property(
    fc.array(line, { minLength: 1, maxLength: 6 }),
    fc.constantFrom('', '\n'),
    (lines, ending) => {
      const text = lines.join('\n') + ending;
      const root = parsePlainYaml(text);
      if (!root) return;
      accepted++;
      expect([root]).toEqual(parseTree(text, 'yaml').roots);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 20_000 });
  expect(accepted).toBeGreaterThan(1000);
});

it.each(['relationships.yaml', '01_motivation/requirement.yaml'])('accepts %s as dr writes it', (file) => {
  const text = readFileSync(path.join(SAMPLE, MODEL, file), 'utf8');
  expect([parsePlainYaml(text)]).toEqual(parseTree(text, 'yaml').roots);
});
