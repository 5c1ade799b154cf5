import { expect, test } from 'vitest';
import { searchChats } from '../../../src/chat/history/search';

const PEARS = { title: 'And pears?', text: 'And pears?\nThey keep less well than **quinces** or `medlars`.' };
const QUINCES = {
  title: 'Quinces?',
  text: 'Quinces?\nPick them late, wrap each one in newspaper, and keep them apart from apples.\nOr stew them.',
};
const CHATS = [PEARS, QUINCES];

test('with no words, every chat is listed in its order', () => {
  expect(searchChats(CHATS, ' ')).toEqual([{ chat: PEARS }, { chat: QUINCES }]);
});

test('a match in the title comes first, and another shows its line without marks', () => {
  expect(searchChats(CHATS, 'QUINCES')).toEqual([
    { chat: QUINCES },
    { chat: PEARS, excerpt: 'They keep less well than quinces or medlars.' },
  ]);
});

test('every word must be there, and the excerpt starts at a whole word before one that the title lacks', () => {
  expect(searchChats(CHATS, 'quinces apples')).toEqual([
    { chat: QUINCES, excerpt: '…newspaper, and keep them apart from apples.' },
  ]);
  expect(searchChats(CHATS, 'pears apples')).toEqual([]);
});
