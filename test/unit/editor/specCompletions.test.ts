import path from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { MANIFEST, MODEL, folderWith, serviceFor } from '../../support/modelFolder';
import { specFiles } from '../../support/specFiles';

const CART = 'application.applicationcomponent.cart';
const PAY = 'application.applicationservice.pay';
const ELEMENTS = `${MODEL}/05_application/all.yaml`;
const LINKS = `${MODEL}/relationships.yaml`;

/** The text to insert for each completion at the `▮`. */
async function completions(file: string, marked: string) {
  const root = folderWith({
    ...MANIFEST,
    ...specFiles(),
    [ELEMENTS]: stringify({ cart: { id: CART }, pay: { id: PAY } }),
  });
  const lines = marked.split('\n');
  const line = lines.findIndex((text) => text.includes('▮'));
  const input = {
    file: path.join(root, file),
    lines: lines.map((text) => text.replace('▮', '')),
    line,
    character: lines[line]!.indexOf('▮'),
  };
  return (await serviceFor(root).lookup('specCompletions', input)).map(({ text }) => text);
}

const COMPONENT = 'x:\n  type: applicationcomponent\n  attributes:\n';

it.each([
  [ELEMENTS, 'x:\n  type: app▮', ['applicationcomponent', 'applicationservice', 'event']],
  [ELEMENTS, `${COMPONENT}    ▮`, ['type: ', 'documentation: ']],
  [ELEMENTS, `${COMPONENT}    d▮\n\n    type: internal`, ['documentation: ']],
  [ELEMENTS, `${COMPONENT}    type: ▮`, ['internal', 'external']],
  [
    ELEMENTS,
    'x:\n  attributes:\n    serviceType: "b▮"\n  type: applicationservice\ny:\n  type: event',
    ['synchronous', 'batch'],
  ],
  [ELEMENTS, 'x:\n  type: applicationcomponent\n  metadata:\n    ▮', []],
  [ELEMENTS, 'x:\n  description: >\n    type: ▮', []],
  [LINKS, `- source: ${CART}\n  predicate: ▮\n- target: ${PAY}`, ['realizes', 'uses']],
  [LINKS, `- source: ${CART}\n  predicate: ▮\n  target: ${PAY}`, ['realizes']],
  [LINKS, `- { predicate: ▮, target: ${PAY} }`, ['realizes', 'references']],
])('completes in %s: %j', async (file, marked, expected) => {
  expect(await completions(file, marked)).toEqual(expected);
});
