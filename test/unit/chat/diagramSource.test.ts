// An answer's diagram with names for ids, as Mermaid itself draws it.
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import { turned, withNames } from '../../../webview/chat/markdown/diagramSource';

const VALVE = 'application.applicationcomponent.valve-controller';
const PLOT = 'api.operation.get-plot';
const NAMES = new Map([
  [VALVE, 'Valve Controller'],
  [PLOT, 'GET /plot (1); x'],
]);

async function wordsDrawn(source: string): Promise<string> {
  const { svg } = await mermaid.render('test', withNames(source, NAMES));
  const texts = [...svg.matchAll(/<text[^>]*>([^]*?)<\/text>/g)].map(([, text]) => text);
  return texts
    .join(' ')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
}

test.each([
  `graph LR\n  A[${VALVE}] -->|uses| B(${PLOT})`,
  `flowchart TD\n  A["${VALVE}"] --> B[("${PLOT}")]`,
  `graph LR\n  ${VALVE} -->|uses| ${PLOT}`,
  `graph LR\n  ${VALVE}[Valve Controller] --> ${PLOT}\n  ${PLOT} --> ${VALVE}`,
  `graph LR\n  A["Valve Controller<br/>${VALVE}"] --> B["${PLOT}"]`,
  `graph LR\n  A["ValveController (${VALVE})"] --> B["${PLOT}"]`,
  `sequenceDiagram\n  participant A as ${VALVE}\n  participant B as ${PLOT}\n  A->>B: asks`,
  `sequenceDiagram\n  participant ${VALVE}\n  ${VALVE}->>${PLOT}: asks`,
])('names are drawn for the ids of %s', async (source) => {
  const words = await wordsDrawn(source);
  expect(words).toMatch(/Valve ?Controller/);
  expect(words).toContain('GET /plot (1); x');
  expect(words).not.toMatch(/application\.|api\.|element\d/);
});

test('a name that is written beside its id is drawn once, and an unknown id stays', () => {
  expect(withNames(`graph LR\nA["Valve Controller<br/>${VALVE}"] --> B[${VALVE}-two]`, NAMES)).toBe(
    `graph LR\nA["Valve Controller"] --> B[${VALVE}-two]`,
  );
});

test('only a flowchart can be turned', () => {
  expect(turned('graph LR;A-->B')).toBe('graph TD;A-->B');
  expect(turned('%% wide\nflowchart\nA-->B')).toBe('%% wide\nflowchart LR\nA-->B');
  expect(turned('sequenceDiagram\nA->>B: graph LR')).toBeUndefined();
});
