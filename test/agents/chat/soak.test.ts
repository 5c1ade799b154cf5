// 200 turns with seeded faults, cancels and chat switches.
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { answerText } from '../../../src/protocol/transcript';
import { until } from '../../support/agentTurns';
import { FAKE, processesIn, world } from './setUp';

const TURNS = 200;
const ENDING =
  '- - - !slow !crlf !garbage !tool !retry !permission !unannounced !withdraw !request !die !halfline !fail !nonewline !linger !late !child'.split(
    ' ',
  );
const ENDLESS = ['!hang', '!deaf'];

function heapAfterCollection(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed;
}

test(
  'every turn ends once, nothing finished is lost, no process is left, and memory levels off',
  { timeout: 240_000 },
  async () => {
    let seed = 20261225;
    const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
    const { open, home } = await world();
    const rig = open({ agents: FAKE });
    const events = new Map<string, string>();
    rig.listeners.add(({ method, params }) => {
      rig.notifications.length = 0;
      const { conversation_id } = params;
      const mark = method === 'chat.started' ? '(' : method === 'chat.complete' ? ')' : '';
      events.set(conversation_id, (events.get(conversation_id) ?? '') + mark);
      if (method === 'chat.permission.request') {
        const decision = finished.length % 2 ? 'deny' : 'allow';
        void rig.request('chat.permission.answer', {
          conversation_id,
          request_id: params.request_id,
          decision,
        });
      }
    });

    const chats = Array.from({ length: 6 }, () => rig.conversations.create().id);
    const finished: { chat: string; message: string; status: string; answer: string }[] = [];
    const running = new Map<string, Promise<unknown>>();
    const heaps: number[] = [];
    for (let turn = 0; turn < TURNS; turn++) {
      const chat = chats[random(chats.length)]!;
      const fault = [...ENDING, ...ENDLESS][random(ENDING.length + ENDLESS.length)]!;
      const stopAfter = ENDLESS.includes(fault) || random(6) === 0 ? random(150) : undefined;
      const [reopen, message] = [random(12) === 0, `turn ${turn} ${fault}`];
      await running.get(chat);
      if (reopen && finished.some((done) => done.chat === chat)) await rig.conversations.close(chat);
      await rig.conversations.open(chat);

      const here = { conversation_id: chat };
      const sent = rig.request('chat.send', { ...here, message });
      const stopped =
        stopAfter === undefined ? undefined : sleep(stopAfter).then(() => rig.request('chat.cancel', here));
      const recorded = sent.then(({ status, full_response }) =>
        finished.push({ chat, message, status, answer: full_response }),
      );
      running.set(chat, Promise.all([recorded, stopped]));
      if (turn % 50 === 49) {
        await Promise.all(running.values());
        heaps.push(heapAfterCollection());
      }
    }
    await rig.close();

    expect(finished).toHaveLength(TURNS);
    expect(new Set(finished.map(({ status }) => status))).toEqual(
      new Set(['complete', 'cancelled', 'error']),
    );
    const reader = open();
    for (const chat of chats) {
      const own = finished.filter((done) => done.chat === chat);
      expect(events.get(chat)).toBe('()'.repeat(own.length));
      const { entries } = (await reader.conversations.open(chat)).transcript;
      const starts = entries.flatMap((entry, index) => (entry.kind === 'user' ? index : []));
      const stored = starts.map((start, index) => {
        const turn = entries.slice(start, starts[index + 1]);
        const status = turn.flatMap((entry) => (entry.kind === 'end' ? entry.status : [])).join();
        return { chat, message: (turn[0] as { text: string }).text, status, answer: answerText(turn) };
      });
      expect(stored).toEqual(own);
    }
    await until(() => processesIn(home.home).length === 0);
    // The transcripts themselves grow, by a few kilobytes a turn.
    expect((heaps[3]! - heaps[1]!) / 100).toBeLessThan(25_000);
  },
);
