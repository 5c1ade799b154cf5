// How an answer reads once it is drawn. An element's link is written here as «name», a checked predicate as *words*,
// a missing reference as ‹text›, and an id that awaits its verdict as ~words~.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../../src/protocol/references/markdown';
import { textRuns, type TextRun } from '../../../src/protocol/references/textRuns';
import type { Reference } from '../../../src/protocol/transcript';
import { qualifiersOf } from '../../../webview/chat/markdown/qualifiers';
import { spanFinder, type Progress, type Span } from '../../../webview/chat/markdown/spans';
import { layOutTables } from '../../../webview/chat/markdown/tables';
import { takeTaskMarkers } from '../../../webview/chat/markdown/tasks';
import { withoutOpenCode } from '../../../webview/chat/markdown/unfinished';

const VALVE = 'application.applicationcomponent.valve-controller';
const SERVICE = 'application.applicationservice.watering-service';
const INVENTED = 'application.applicationcomponent.valve-control';
const V = `\`${VALVE}\``;
const S = `\`${SERVICE}\``;

function cardOf(id: string, name: string) {
  const [layer = '', type = ''] = id.split('.');
  return { id, name, layer, type, description: '', incoming: 0, outgoing: 0 };
}

function element(id: string, name: string): Reference {
  return { kind: 'element', text: id, found: true, card: cardOf(id, name) };
}

function link(from: string, predicate: string, to: string, found = true): Reference {
  return { kind: 'link', text: `${from} --${predicate}--> ${to}`, found, from, predicate, to };
}

const REFERENCES: Reference[] = [
  element(VALVE, 'Valve Controller'),
  element(SERVICE, 'Watering Service'),
  element('api.operation.get-plot', 'GET /plots (one)'),
  element('data-model.field.plot-id', 'Plot ID'),
  element('api.operation.no-name', ''),
  element('data-model.schema.plot', 'Plot'),
  element('data-store.table.plot', 'plot'),
  { kind: 'element', text: INVENTED, found: false, card: cardOf(VALVE, 'Valve Controller') },
  link(SERVICE, 'uses', VALVE),
  link(SERVICE, 'depends-on', VALVE),
  link(SERVICE, 'flows-to', VALVE),
  link(VALVE, 'serves', SERVICE),
  link(VALVE, 'uses', SERVICE, false),
];
const find = spanFinder(REFERENCES);

function drawn({ text }: TextRun, spans: Span[], start = 0, end = text.length): string {
  let result = '';
  let done = start;
  for (const span of spans.filter((each) => each.start >= start && each.end <= end)) {
    expect(span.start, 'spans overlap').toBeGreaterThanOrEqual(done);
    result += text.slice(done, span.start) + marked(span, text.slice(span.start, span.end));
    done = span.end;
  }
  return result + text.slice(done, end);
}

function marked({ words, qualifier, reference, isPending }: Span, written: string): string {
  if (words === '') return '';
  if (!reference.found) return `‹${words ?? written}›`;
  if (isPending) return `~${words ?? written}~`;
  if (reference.kind === 'link') return words?.replace(/\S.*\S/, '*$&*') ?? written;
  return `«${words ?? written}${qualifier && words ? ` (${qualifier})` : ''}»`;
}

function read(markdown: string, progress?: Progress): string {
  const runs = [...textRuns(parseMarkdown(markdown)).values()].map(({ run }) => run);
  return runs.map((run) => drawn(run, find(run, progress))).join('\n');
}

test.each([
  V,
  VALVE,
  `**Valve Controller** (${V})`,
  `**Valve Controller (${V})**`,
  `**Valve** Controller (${V})`,
  `valve controller (${VALVE})`,
  `ValveController (${V})`,
  `${V} (ValveController)`,
  `Valve Controller [${V}]`,
  `Valve Controller (id: ${V})`,
  `\`Valve Controller\` (${V})`,
  `Valve Controller — ${V}`,
  `Valve Controller - ${V}`,
  `Valve Controller: ${V}`,
  `**Valve Controller:** ${V}`,
  `Valve Controller ${V}`,
  `${V} (Valve Controller)`,
  `${V} (*VALVE CONTROLLER*)`,
  `${V} ("Valve Controller")`,
  `${V} "Valve Controller"`,
  `${V} — “Valve Controller”`,
  `${V} — Valve Controller`,
  `${V}: **Valve Controller**`,
  `[Valve Controller](${VALVE}) (${V})`,
])('the name is drawn once for %s', (written) => {
  expect(read(`See ${written}, then stop.`)).toBe('See «Valve Controller», then stop.');
});

test.each([
  [`the Valve Controller component (${V}) opens`, 'the «Valve Controller» component opens'],
  [`"Valve Controller" (${V})`, '"«Valve Controller»"'],
  [`Valve Controller (${V}, internal)`, '«Valve Controller» (internal)'],
  [`${V} (Valve Controller, internal)`, '«Valve Controller» (internal)'],
  [`The valve-controller [${V}] runs`, 'The «Valve Controller» runs'],
  [`Valve Controller (${V}), Watering Service (${S})`, '«Valve Controller», «Watering Service»'],
  ['GET /plots (one) (`api.operation.get-plot`)', '«GET /plots (one)»'],
  [`Valve Controller's (${V}) job`, "«Valve Controller»'s job"],
  [`İİ Valve Controller (${V})`, 'İİ «Valve Controller»'],
  [`Valve Controller and Watering Service (${V}, ${S}) run`, '«Valve Controller» and «Watering Service» run'],
  [`**Valve Controller**, watering service (${V} and ${S})`, '«Valve Controller», «Watering Service»'],
  [`${V} or ${S} (Valve Controller, Watering Service) runs`, '«Valve Controller» or «Watering Service» runs'],
  [`Watering Service and Valve Controller (${V}, ${S})`, '«Watering Service» and «Valve Controller»'],
  // Other words than the name are never dropped.
  [
    `Bi-Valve Controller and Watering Service (${V}, ${S})`,
    'Bi-Valve Controller and Watering Service («Valve Controller», «Watering Service»)',
  ],
  [
    `${V}, ${S} (not Valve Controller or Watering Service)`,
    '«Valve Controller», «Watering Service» (not Valve Controller or Watering Service)',
  ],
  [
    `[Valve Controller](https://example.com) and Watering Service (${V}, ${S})`,
    'Valve Controller and Watering Service («Valve Controller», «Watering Service»)',
  ],
  [`Watering Service (${V})`, 'Watering Service («Valve Controller»)'],
  [`Bi-Valve Controller (${V})`, 'Bi-Valve Controller («Valve Controller»)'],
  [`Bivalve Controller (${V})`, 'Bivalve Controller («Valve Controller»)'],
  [`${V} (Valve Controller tests)`, '«Valve Controller» (Valve Controller tests)'],
  [`${V}: Valve Controller Tests`, '«Valve Controller»: Valve Controller Tests'],
  [`Valve Controller (${V} and more)`, 'Valve Controller («Valve Controller» and more)'],
  // What has no name to show, or must stay exact, is as written.
  [`Valve Controller (\`${INVENTED}\`)`, `Valve Controller (‹${INVENTED}›)`],
  ['`api.operation.no-name`', '«api.operation.no-name»'],
  [`\`dr show ${VALVE}\``, `dr show «${VALVE}»`],
  [`\`\`\`\n${SERVICE} --uses--> ${VALVE}\n\`\`\``, `«${SERVICE}» --uses--> «${VALVE}»\n`],
  [`[Valve Controller](https://example.com) (${V})`, `Valve Controller («${VALVE}»)`],
  // An id that is called one.
  [`Its id is ${V}.`, `Its id is «${VALVE}».`],
  [`The ID of **Valve Controller** is ${V}`, `The ID of Valve Controller is «${VALVE}»`],
  [`The id for Valve Controller: ${V}`, `The id for Valve Controller: «${VALVE}»`],
  [`**Id:** ${V}`, `Id: «${VALVE}»`],
  [`${V} is its id`, `«${VALVE}» is its id`],
  [`The ids are ${V} and ${S}. See ${V}`, `The ids are «${VALVE}» and «${SERVICE}». See «Valve Controller»`],
  [`Their ids:\n- ${V}\n\nSee ${S}`, `Their ids:\n«${VALVE}»\nSee «Watering Service»`],
  [`The id is checked by ${V}`, 'The id is checked by «Valve Controller»'],
  [`The grid is ${V}`, 'The grid is «Valve Controller»'],
  ['Plot ID: `data-model.field.plot-id`', '«Plot ID»'],
  [`**Name:** Valve Controller\n**UUID:** ${V}`, `Name: Valve Controller\nUUID: «${VALVE}»`],
  [`### Valve Controller\n${V}`, `Valve Controller\n«${VALVE}»`],
  // Relations.
  [
    `${S} --uses--> ${V} --serves--> ${S}`,
    '«Watering Service» *uses* «Valve Controller»*, which serves* «Watering Service»',
  ],
  [`${S} --uses--> ${V}`, '«Watering Service» *uses* «Valve Controller»'],
  [`${S}--depends-on-->${V}`, '«Watering Service» *depends on* «Valve Controller»'],
  [`\`${SERVICE} --uses--> ${VALVE}\``, '«Watering Service» *uses* «Valve Controller»'],
  [
    `Watering Service (${S}) --uses--> Valve Controller (${V})`,
    '«Watering Service» *uses* «Valve Controller»',
  ],
  [`${S} -. uses .-> ${V}`, '«Watering Service» *uses* «Valve Controller»'],
  [`${S} -->|uses| ${V}`, '«Watering Service» *uses* «Valve Controller»'],
  [`${V} <--uses-- ${S}`, '«Watering Service» *uses* «Valve Controller»'],
  [
    `So: Valve Controller (${V}) <--depends-on-- Watering Service (${S}).`,
    'So: «Watering Service» *depends on* «Valve Controller».',
  ],
  [`${V} <--uses-- ${S}, which plans`, '«Valve Controller» *used by* «Watering Service», which plans'],
  [`Mind ${V} <--depends-on-- ${S}`, 'Mind «Valve Controller» *depended on by* «Watering Service»'],
  [`Mind ${V} <--flows-to-- ${S}`, 'Mind «Valve Controller» *← flows to —* «Watering Service»'],
  [`${V} --uses--> ${S}`, '«Valve Controller» ‹--uses-->› «Watering Service»'],
  // Namesakes.
  ['`data-model.schema.plot` and `data-store.table.plot`', '«Plot (Data Model)» and «plot (Data Store)»'],
])('%s', (written, expected) => {
  expect(read(written)).toBe(expected);
});

test('namesakes are told apart by the first trait in which they all differ', () => {
  const qualifiers = (...ids: string[]) => [...qualifiersOf(ids.map((id) => cardOf(id, 'Same'))).values()];
  expect(qualifiers('ux.view.a', 'ux.view.a')).toEqual([]);
  expect(qualifiers('ux.view.a', 'ux.screen.a')).toEqual(['view', 'screen']);
  expect(qualifiers('ux.view.a', 'ux.screen.a', 'api.view.a')).toEqual(['UX view', 'UX screen', 'API view']);
  expect(qualifiers('ux.view.a', 'ux.view.b')).toEqual(['a', 'b']);
});

test('spans never overlap, however names, ids and punctuation are mixed', () => {
  const pieces = [
    V,
    S,
    VALVE,
    'Valve Controller',
    'Watering Service',
    ' ',
    ' (',
    ')',
    '"',
    ', ',
    ': ',
    ' --uses--> ',
    `(${V}, ${S})`,
    'Valve Controller and Watering Service',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      expect(read(`See ${parts.join('')}`)).toMatch(/^See/);
    }),
    { numRuns: 1000 },
  );
});

test('while it streams, a line never shows the id, and so never shrinks by one', () => {
  const text = 'The **Shed Server** (`technology.node.shed-server`) runs `apm.alert.valve-stuck-open` now.';
  const shown = Array.from({ length: text.length }, (_, index) =>
    read(withoutOpenCode(text.slice(0, index + 1)), { awaitsVerdicts: true, isGrowing: true }),
  );
  expect(shown.filter((line) => /technology|apm/.test(line))).toEqual([]);
  expect(shown.at(-1)).toBe('The ~Shed Server~ runs ~valve stuck open~ now.');
  expect(read(text)).toContain('apm.alert.valve-stuck-open');
});

function table(rows: string[], isGrowing = false) {
  const rule = rows[0]!.replace(/[^|]+/g, '-');
  const tokens = parseMarkdown([rows[0], rule, ...rows.slice(1)].map((row) => `|${row}|`).join('\n'));
  const positions = textRuns(tokens);
  const layout = layOutTables(tokens, positions, find, isGrowing);
  const cells = [...positions]
    .filter(([token]) => !layout.omitted.has(token))
    .map(([, { run, offset }]) => {
      const end = `${run.text} | `.indexOf(' | ', offset);
      return drawn(run, layout.spans.get(run) ?? [], offset, end);
    });
  return { cells, stacks: layout.attributes.has(tokens[0]!) };
}

test('a column of ids is folded into the column of their names', () => {
  const { cells } = table(['Name|Id|Role', `**Valve Controller**|${V}|opens`, `watering service|${S}|plans`]);
  expect(cells).toEqual(['Name', 'Role', '«Valve Controller»', 'opens', '«Watering Service»', 'plans']);
});

test('ids stay ids under a heading that calls them so', () => {
  const { cells } = table(['Element ID|Used by', `${V}|${S}`]);
  expect(cells.slice(2)).toEqual([`«${VALVE}»`, '«Watering Service»']);
});

test('an id stays an id in a table of fields', () => {
  expect(table(['Field|Value', `**ID**|${V}`]).cells.at(-1)).toBe(`«${VALVE}»`);
});

test('a column of ids stays, as ids, if one of them is invented', () => {
  const rows = ['Id|Name', `${V}|Valve Controller`, `\`${INVENTED}\`|Valve Control`];
  expect(table(rows).cells).toEqual([
    'Id',
    'Name',
    `«${VALVE}»`,
    '«Valve Controller»',
    `‹${INVENTED}›`,
    'Valve Control',
  ]);
});

test('a row that is still being written does not bring the column back', () => {
  const rows = ['Name|Id', `Valve Controller|${V}`, 'Watering'];
  expect(table(rows, true).cells).toEqual(['Name', '«Valve Controller»', 'Watering']);
});

test('only a table with prose in three or more columns stacks', () => {
  const prose = 'Opens each valve for as long as the plan allows';
  expect(table(['A|B|C', `${V}|x|${prose}`]).stacks).toBe(true);
  expect(table(['A|B', `${V}|${prose}`]).stacks).toBe(false);
  expect(table(['A|B|C', `${V}|x|${S}`]).stacks).toBe(false);
});

test('only a marker that opens a list item makes a task', () => {
  const tokens = parseMarkdown(
    '[x] no\n\n- [ ] one\n- [X] **two**\n- \\[x] no\n- [x](a.md) no\n\n1. [x] three',
  );
  const tasks = [...takeTaskMarkers(tokens)];
  const texts = tasks.map(([{ children }, isDone]) => [
    children!.map(({ content }) => content).join(''),
    isDone,
  ]);
  expect(texts).toEqual([
    ['one', false],
    ['two', true],
    ['three', true],
  ]);
});
