import { expect, test } from 'vitest';
import type { Entry } from '../../../src/protocol/transcript';
import { spokenFor } from '../../../webview/chat/spoken';

test('an answer is spoken with names for its ids, and an invented id as it is written', () => {
  const card = {
    id: 'api.operation.pay',
    name: 'Pay Now',
    layer: 'api',
    type: 'operation',
    description: '',
    incoming: 0,
    outgoing: 0,
  };
  const end: Entry = { kind: 'end', id: 'end', status: 'complete', citations: [] };
  const entries: Entry[] = [
    { kind: 'user', id: 'user', text: 'Which?', attachments: [], context: [] },
    {
      kind: 'text',
      id: 'text',
      text: 'It is api.operation.pay, not api.operation.refund.',
      streaming: false,
      references: [
        { kind: 'element', text: card.id, found: true, card },
        { kind: 'element', text: 'api.operation.refund', found: false },
      ],
    },
    end,
  ];
  expect(spokenFor(end, () => entries)).toBe('It is Pay Now, not api.operation.refund.');
});
