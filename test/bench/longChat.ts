import type { Entry } from '../../src/protocol/transcript';

const ANSWER =
  'The **scheduler** decides, and then:\n\n- opens a `valve`\n- records the run\n\n| Plot | Litres |\n|---|---|\n| 1 | 12 |';

/** A chat of that many messages, half of them answers in Markdown. */
export function longChat(messages: number): Entry[] {
  return Array.from({ length: messages / 2 }, (_, n): Entry[] => [
    { kind: 'user', id: `question-${n}`, text: `Question ${n}?`, attachments: [], context: [] },
    { kind: 'text', id: `answer-${n}`, text: ANSWER, streaming: false },
    { kind: 'end', id: `end-${n}`, status: 'complete', citations: [], durationMs: 1000 },
  ]).flat();
}
