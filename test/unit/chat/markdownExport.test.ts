import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { toMarkdown } from '../../../src/chat/history/markdown';
import type { Entry } from '../../../src/protocol/transcript';

const viewer = markdownIt({ html: true });
const question = (text: string, label?: string): Entry => ({
  ...{ kind: 'user', id: 'q', text, attachments: [] },
  context: label ? [{ kind: 'element', label, text: '' }] : [],
});
const answer = (text: string): Entry => ({ kind: 'text', id: 'a', text, streaming: false });
const rendered = (...entries: Entry[]) => viewer.render(toMarkdown('Title', entries));

test.each([
  'List<Order> in __init__.py',
  '![x](y)',
  '# Not a heading',
  '1. one',
  '``` open',
  '<!-- a',
  'a &amp; b\\*',
  '---',
])('%j stays text wherever it stands', (text) => {
  const entries: Entry[] = [
    question(text, text),
    { kind: 'notice', id: 'n', text },
    { kind: 'plan', id: 'p', steps: [{ text, status: 'pending' }] },
    { kind: 'approval', id: 'r', tool: text, input: {}, state: 'deny', reason: text },
    { kind: 'end', id: 'e', status: 'error', citations: [], failure: { kind: 'failed', message: text } },
  ];
  const html = viewer.render(toMarkdown(text, entries));
  const visible = html.replace(/<\/?(h[12]|p|code|blockquote|ul|li)>/g, '');
  expect(visible.split(viewer.utils.escapeHtml(text)).length - 1).toBe(8);
  expect(visible).not.toContain('<');
});

test("a question's lines and indentation are kept", () => {
  expect(rendered(question('one\ntwo'))).toContain('one<br>\ntwo');
  expect(rendered(question('if a:\n    b'))).toContain('if a:\n    b\n</code>');
});

test.each(['```ts\nconst a', '~~~~\n```', '- item\n\n  ```\n  code', '<!-- open', '<pre>'])(
  'the answer %j does not swallow the next turn',
  (text) => {
    expect(rendered(answer(text), question('Next'))).toContain('<h2>You</h2>\n<p>Next</p>');
  },
);

test('an answer keeps its Markdown, and its HTML and images stay text', () => {
  const html = rendered(answer('**Bold** List<Order>, `Set<T>` and ![x](y)\n\n```\n<b>\n```'));
  expect(html).toContain('<strong>Bold</strong> List&lt;Order&gt;, <code>Set&lt;T&gt;</code> and ![x](y)');
  expect(html).toContain('<code>&lt;b&gt;\n</code>');
});

test.each(['# A `\n<img src=x>`', '| a | b |\n|-|-|\n| `x | <img src=x> ` |', 'x](<img src=x>)'])(
  'the HTML in the answer %j stays text, though it seems to be in code or a link',
  (text) => {
    expect(rendered(answer(text))).toContain('&lt;img src=x&gt;');
  },
);
