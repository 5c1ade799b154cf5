/** How a terminal and an export name the elements of an answer whose code is gone. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { toMarkdown } from '../../../src/chat/history/markdown';
import { Printer } from '../../../src/cli/conversation/printer';
import type { ChatNotification } from '../../../src/protocol/chat';
import type { Entry } from '../../../src/protocol/transcript';

const END: Entry = {
  kind: 'end',
  id: 'e',
  status: 'complete',
  citations: [
    { kind: 'element', text: 'ux.view.cart', found: true },
    { kind: 'element', text: 'ux.view.wishlist', found: true, isGone: true },
  ],
};

test('an export names them, and no others', () => {
  const markdown = toMarkdown('Title', [END]);
  expect(markdown).toContain('1 describes code that is gone');
  expect(markdown).toContain('> Code that is gone: `ux.view.wishlist`');
  expect(markdown).not.toContain('ux.view.cart');
});

test('a terminal names them, and no others', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
  });
  new Printer(() => undefined).print({ method: 'chat.entry', params: { entry: END } } as ChatNotification);
  const printed = write.mock.calls.map(([text]) => String(text)).join('');
  expect(printed).toContain('1 describes code that is gone');
  expect(printed).toContain('Its code is gone: ux.view.wishlist');
  expect(printed).not.toContain('ux.view.cart');
});
