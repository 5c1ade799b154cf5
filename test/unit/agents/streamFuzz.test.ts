/** A seeded fuzz of the way from an agent's bytes to events. Set DRBOT_SEED to try another seed. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sessionUpdate } from '../../../src/agents/acp/acpMessages';
import { AcpTurnReader } from '../../../src/agents/acp/acpTurnReader';
import type { Toolbox } from '../../../src/agents/agent';
import { classify } from '../../../src/agents/claudeShared/claudeMessages';
import { ClaudeTurnReader } from '../../../src/agents/claude/claudeTurnReader';
import { LineSplitter, readLine, type JsonObject } from '../../../src/agents/process/lines';
import { AgentTurn } from '../../../src/agents/agentTurn';
import { silentLog } from '../../../src/base/log';
import { Recording } from '../../support/agentTurns';

const runs = { seed: Number(process.env.DRBOT_SEED ?? 20_261), numRuns: 500 };
const toolbox: Toolbox = { name: 'dr', tools: [], command: { command: '', args: [] } };
const word = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 });

const stream = (event: object, more = {}) => ({ type: 'stream_event', event, ...more });
const start = (id: string) => stream({ type: 'message_start', message: { id } });
const delta = (text: string) => stream({ type: 'content_block_delta', index: 0, delta: { text } });
const assistant = (id: string, block: object) => ({ type: 'assistant', message: { id, content: [block] } });

function split(text: string, sizes: number[], limit = Infinity) {
  const lines: (string | null)[] = [];
  const splitter = new LineSplitter(
    limit,
    (line) => lines.push(line),
    () => lines.push(null),
  );
  const bytes = Buffer.from(text);
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    splitter.push(bytes.subarray(at, (at += sizes[turn % sizes.length]!)));
  }
  splitter.flush();
  return lines;
}

/** Runs a turn, and checks what holds whatever the agent sent. */
function record(feed: (turn: AgentTurn) => void): Recording {
  const recording = new Recording();
  const turn = new AgentTurn((event) => recording.events.push(event), silentLog);
  feed(turn);
  turn.end();
  const closed = new Map<string, boolean>();
  const tools = new Set<string>();
  for (const event of recording.events) {
    if (event.type === 'tool') tools.add(event.id);
    if (event.type === 'tool-result') {
      expect([...tools]).toContain(event.id);
      expect(event.output).toBeTypeOf('string');
    }
    if (!('block' in event)) continue;
    expect(closed.get(event.block) ?? event.type !== 'delta').toBe(false);
    if (event.type === 'delta') expect(event.text).toMatch(/./s);
    closed.set(event.block, event.type !== 'delta');
  }
  expect([...closed.values()]).not.toContain(false);
  return recording;
}

function readClaude(messages: (JsonObject | undefined)[]): Recording {
  return record((turn) => {
    const reader = new ClaudeTurnReader(turn, toolbox);
    for (const classified of messages.map((message) => classify(message ?? {}))) {
      if (classified.class === 'transcript' || classified.class === 'transient') reader.read(classified.line);
    }
  });
}

/** The messages in any order, each with any one value inside it possibly replaced. */
function damaged(samples: object[]) {
  const edit = fc.tuple(fc.constantFrom(...samples), fc.nat(20), fc.jsonValue({ maxDepth: 2 }));
  const message = edit.map(([sample, target, junk]) => {
    let position = 0;
    const text = JSON.stringify(sample, (key, value: unknown) =>
      key !== '' && position++ === target ? junk : value,
    );
    return JSON.parse(text) as JsonObject;
  });
  return fc.array(message, { maxLength: 40, size: 'max' });
}

test('an answer survives any chunking, line end, noise and abandoned draft', () => {
  const block = fc.record({
    words: fc.array(word, { minLength: 1, maxLength: 5 }),
    streamed: fc.nat(5),
    draft: fc.array(word, { maxLength: 2 }),
  });
  const noise = fc.constantFrom(
    '',
    '\x1b[0m',
    'Welcome {back}\n',
    '\uFEFF',
    '\r\n',
    '{"type":"new"}\n',
    '{"half\n',
    '$ ',
    'Loaded {"profile":1} ',
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
  const property = fc.property(
    fc.array(block),
    fc.array(noise, { minLength: 1 }),
    sizes,
    fc.constantFrom('\n', '\r\n'),
    (blocks, noises, chunks, end) => {
      const messages = blocks.flatMap(({ words, streamed, draft }, index) => [
        ...[start(`draft${index}`), ...draft.map(delta)],
        ...(streamed > 0 ? [start(`m${index}`), ...words.slice(0, streamed).map(delta)] : []),
        assistant(`m${index}`, { type: 'text', text: words.join('') }),
        stream({ type: 'message_delta', delta: { stop_reason: 'end_turn' } }),
      ]);
      const text = messages
        .map((message, index) => noises[index % noises.length] + JSON.stringify(message))
        .join(end);
      const read = readClaude(split(text, chunks).flatMap((line) => readLine(line ?? '').messages));
      expect(read.blocks()).toEqual(blocks.map(({ words }) => words.join('')));
    },
  );
  fc.assert(property, runs);
});

test('objects that share a line are each read, and nothing inside one that is cut short', () => {
  const message = fc.record({ type: word, text: fc.string({ unit: fc.constantFrom(...'{}"\\a') }) });
  const property = fc.property(fc.array(message), fc.constantFrom('', ' ', '\r'), (messages, gap) => {
    const cut = '{"type":"assistant","content":[{"type":"result"}';
    const line = [...messages.map((one) => JSON.stringify(one)), cut].join(gap);
    expect(readLine(line)).toEqual({ messages, noise: gap.repeat(messages.length) + cut });
  });
  fc.assert(property, runs);
});

test('a finished block goes too when its message starts again, as in Claude Code 2.1.119', () => {
  const attempt = (id: string, text: string) => [
    start(id),
    delta(text),
    assistant(id, { type: 'text', text }),
  ];
  expect(readClaude([...attempt('a', 'First'), ...attempt('b', 'Second')]).blocks()).toEqual(['Second']);
});

const said = (id: string | undefined, text: string) => ({
  type: 'assistant',
  message: { id, content: [{ type: 'text', text }] },
});
const called = (id: string) => [
  assistant(id, { type: 'tool_use', id: 'tool', name: 'Read', input: {} }),
  { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'tool', content: '' }] } },
];

test.each<[string, JsonObject[], string[]]>([
  ['only a result', [{ type: 'result', result: 'One' }], ['One']],
  ['a result that repeats the text', [said('a', 'One'), { type: 'result', result: 'One' }], ['One']],
  ['no start of the message', [delta('O'), delta('ne'), said('a', 'One')], ['One']],
  ['no id on the block', [start('a'), delta('One'), said(undefined, 'One')], ['One']],
  [
    'a tool call in a message of its own',
    [start('a'), delta('One'), said('a', 'One'), start('b'), ...called('b'), said('c', 'Two')],
    ['One', 'Two'],
  ],
  [
    'one id for every message',
    [start('a'), delta('One'), said('a', 'One'), ...called('a'), start('a'), delta('Two')],
    ['One', 'Two'],
  ],
])('a stream with %s loses no text, and takes none back', (_name, messages, expected) => {
  const read = readClaude(messages);
  expect(read.blocks()).toEqual(expected);
  expect(read.events.map(({ type }) => type)).not.toContain('discard');
});

test.each<[JsonObject[], string]>([
  [[{ type: 'result', is_error: true, api_error_status: 401 }], 'authentication_failed'],
  [
    [
      { ...said('a', 'API Error'), error: 'server_error' },
      { type: 'result', result: 'API Error' },
    ],
    'server_error',
  ],
])('%j is a failure', (messages, code) => {
  const reader = new ClaudeTurnReader(new AgentTurn(() => undefined, silentLog), toolbox);
  const outcomes = messages.map(classify).map((one) => one.class === 'transcript' && reader.read(one.line));
  expect(outcomes.at(-1)).toMatchObject({ failure: { code } });
});

test('a line over the limit is reported once, and costs no other line', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 40 }));
  const property = fc.property(lengths, fc.integer({ min: 1, max: 50 }), (all, size) => {
    const lines = all.map((length) => 'x'.repeat(length));
    expect(split(lines.join('\n'), [size], 20)).toEqual(
      lines.map((line) => (line.length > 20 ? null : line)),
    );
  });
  fc.assert(property, runs);
});

test("Claude Code's lines, damaged and out of order, give well-formed events", () => {
  const samples = [
    ...['a', 'b'].flatMap((id) => [start(id), assistant(id, { type: 'text', text: 'xy' })]),
    delta('x'),
    stream({ type: 'content_block_delta', index: 1, delta: { thinking: 't' } }),
    stream({ type: 'message_delta', delta: { stop_reason: 'end_turn' } }),
    stream({ type: 'message_stop' }, { abandoned_blocks: { from_block_index: 1 } }),
    assistant('a', { type: 'thinking', thinking: 't' }),
    assistant('a', { type: 'tool_use', id: 'tool', name: 'Bash', input: { command: 'ls' } }),
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: 'tool', content: [{ type: 'image' }] }] },
    },
    { type: 'system', subtype: 'api_retry', attempt: 1, error_status: 500 },
    { type: 'result', is_error: true, errors: ['bad'], usage: { input_tokens: 1 } },
  ];
  fc.assert(
    fc.property(damaged(samples), (messages) => void readClaude(messages)),
    runs,
  );
});

test("an ACP agent's updates, damaged and out of order, give well-formed events", () => {
  const content = { type: 'text', text: 'x' };
  const samples = [
    { sessionUpdate: 'agent_message_chunk', content, messageId: 'a' },
    { sessionUpdate: 'agent_thought_chunk', content },
    {
      sessionUpdate: 'tool_call',
      toolCallId: 'a',
      title: 'Run',
      kind: 'execute',
      rawInput: { command: ['ls'] },
    },
    { sessionUpdate: 'tool_call_update', toolCallId: 'a', status: 'failed', rawOutput: { code: 1 } },
    {
      sessionUpdate: 'tool_call_update',
      toolCallId: 'b',
      status: 'completed',
      content: [{ type: 'content', content }],
    },
    { sessionUpdate: 'plan', entries: [{ content: 'Step', status: 'pending' }] },
  ];
  const property = fc.property(damaged(samples), (updates) => {
    record((turn) => {
      const reader = new AcpTurnReader(turn, toolbox);
      for (const update of updates) {
        const { data } = sessionUpdate.safeParse({ sessionId: '', update });
        if (data) reader.read(data.update);
      }
    });
  });
  fc.assert(property, runs);
});
