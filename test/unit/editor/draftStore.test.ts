import { expect, test } from 'vitest';
import { DraftStore } from '../../../src/editor/chat/draftStore';

function storageWith(stored?: unknown) {
  return {
    get: <T>() => stored as T,
    update: (_key: string, value: unknown) => {
      stored = value;
      return Promise.resolve();
    },
  };
}

const draft = (text: string, editedAt: number) => ({ text, chips: [], editedAt });

test('a page that loads with an old draft does not bring back a message that has been sent', () => {
  const storage = storageWith();
  const before = new DraftStore(storage);
  before.offer(draft('sent long ago', 1));
  before.offer(draft('', 2));
  before.dispose();

  const after = new DraftStore(storage);
  expect(after.offer(draft('sent long ago', 1))).toBe(false);
  expect(after.newest?.text).toBe('');
  expect(after.offer(draft('typed as the window closed', 3))).toBe(true);
  after.dispose();
});

test('a stored value that is no draft is passed over', () => {
  expect(new DraftStore(storageWith({ text: 'x', chips: [null], editedAt: 1 })).newest).toBeUndefined();
});
