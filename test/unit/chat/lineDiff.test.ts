import { expect, test } from 'vitest';
import { lineDiff } from '../../../src/protocol/lineDiff';

const shown = (before: string, after: string) =>
  lineDiff({ path: 'a', before, after }).map(({ text }) => text);
const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('');

test('two distant edits show only themselves and their context', () => {
  const before = numbered(100);
  const after = before.replace('line 1\n', 'first\n').replace('line 100\n', 'last\n');
  expect(shown(before, after)).toEqual([
    ...['- line 1', '+ first', '  line 2', '  line 3'],
    '⋯ 94 unchanged lines',
    ...['  line 98', '  line 99', '- line 100', '+ last'],
  ]);
});

test.each([
  ['', 'new\n', ['+ new']],
  ['a\n', 'a\n', ['No change.']],
  ['a\n', 'a', ['- a', '+ a', '(no line break at the end)']],
  ['a\r\nb\r\n', 'a\r\nc\r\n', ['  a', '- b', '+ c']],
  ['a\n', 'a\r\n', ['- a', '+ a\\u{d}']],
  ['a b\n', 'a\u00a0b\u202e\u3164\x1b[2K\n', ['- a b', '+ a\\u{a0}b\\u{202e}\\u{3164}\\u{1b}[2K']],
])('%j to %j', (before, after, expected) => {
  expect(shown(before, after)).toEqual(expected);
});

test('a rewrite past the limit is shown whole, and says so', () => {
  const lines = shown(numbered(1100), numbered(1100, 'row'));
  expect(lines[0]).toContain('shown whole');
  expect(lines).toHaveLength(2201);
});
