import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { commandLink, labelText, markdownText, noticeText } from '../../../src/editor/text/escape';
import { occurrences, wordAt } from '../../../src/editor/text/ids';

describe('the word under the cursor', () => {
  it.each([
    ['See api.opera|tion.book.', false, 'api.operation.book'],
    ['`api.operation.book|`', false, 'api.operation.book'],
    ['_|api.operation.book_', false, 'api.operation.book'],
    ['a.b.c::uses::ux.view.к|арта', false, 'ux.view.карта'],
    ['id: "3f0c2a9e-5b|1d-4c7e-9a11-0d2f6b8e4c55",', false, '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55'],
    ['const us|er = 1', false, undefined],
    ['target: us|er', true, 'user'],
    ['a.b.c | d.e.f', false, undefined],
  ])('in %j', (marked, inModelFile, expected) => {
    expect(wordAt(marked.replace('|', ''), marked.indexOf('|'), inModelFile)?.text).toBe(expected);
  });

  it('does not take the start of a longer id for a reference', () => {
    const found = occurrences('a.b.c-2\r\nsee a.b.c, x.a.b.c', ['a.b.c'], false);
    expect(found).toEqual([{ text: 'a.b.c', line: 1, start: 4, end: 9 }]);
  });
});

describe('model text', () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const pieces = ['[a](command:x)', '<b>', '![](http://x.example)', 'www.example.com', 'a@example.com'];
  const text = fc.array(fc.constantFrom(...pieces, ...'`*_#\\\n &-|>1.')).map((parts) => parts.join(''));

  it('is never Markdown', () => {
    fc.assert(
      fc.property(text, (value) => {
        expect(markdown.render(`x${markdownText(value)}`)).toMatch(/^<p>[^<]*<\/p>\n$/);
      }),
      { seed: 1 },
    );
  });

  it('cannot break out of a command link', () => {
    fc.assert(
      fc.property(text, fc.string({ unit: 'grapheme' }), (label, id) => {
        const links = [...markdown.render(commandLink(label, 'drbot.x', { id })).matchAll(/href="([^"]*)"/g)];
        expect(links).toHaveLength(1);
        const query = links[0]?.[1]?.replace('command:drbot.x?', '') ?? '';
        expect(JSON.parse(decodeURIComponent(decodeURIComponent(query)))).toEqual([{ id }]);
      }),
      { seed: 1 },
    );
  });

  it('is no icon in a label, and no link in a notification', () => {
    expect(labelText('a\n$(bug)')).toBe('a $\u200b(bug)');
    expect(noticeText('[run](command:x)')).toBe('[run] (command:x)');
  });
});
