// One chat under seeded random use, with the real Claude Code. The test plays the page: it keeps a message box.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Attachment } from '../../../src/protocol/transcript';
import { until } from '../../support/agentTurns';
import type { Rig } from '../../support/chatRig';
import { write } from '../../support/scratchFiles';
import { gate, httpError, text } from '../../support/scriptedApi';
import { VALVE, world } from './setUp';

/** Each round takes every action below once, in a random order. */
const ROUNDS = 4;
const ACTIONS = [
  ...['type', 'type', 'type', 'type', 'type', 'answer', 'answer', 'fail', 'fail', 'retry', 'retry'],
  ...['stop', 'takeBack', 'resume', 'sendAgain', 'switch', 'reload'],
] as const;

interface Typed {
  text: string;
  attachments: Attachment[];
}

test.each([20261225, 7])(
  'no message is lost or sent too often (seed %i)',
  { timeout: 240_000 },
  async (seed) => {
    const random = (below: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % below;
    };
    // Each request waits until a step answers or fails it.
    let release: (() => void) | undefined;
    let isFailing = false;
    let hasRefused = false;
    const delivered: string[] = [];
    const { open, api, root } = await world(async ({ userText }) => {
      // Claude Code itself tries once more after a 400.
      if (!hasRefused) delivered.push(userText);
      const { until: released, open } = gate();
      release = open;
      await released;
      hasRefused = isFailing;
      return isFailing ? httpError(400, 'invalid_request_error', 'Not today') : [text('Answered.')];
    });

    let rig: Rig = open();
    const { here } = rig;
    let isShown = true;
    const typed: Typed[] = [];
    const box: Typed[] = [];
    const sends = new Map<string, number>();
    const done = new Set<string>();

    const chat = () => rig.conversations.open(here.conversation_id);
    const countSend = (message: string) => sends.set(message, (sends.get(message) ?? 0) + 1);
    const send = ({ text: message, attachments }: Typed) => {
      countSend(message);
      void rig.request('chat.send', { ...here, message, attachments, message_id: crypto.randomUUID() });
    };
    const takeReturned = async () => {
      const { messages } = await rig.request('chat.takeReturned', here);
      box.push(...messages.map(({ text, attachments }) => ({ text, attachments })));
    };
    /** Ends the running turn's request, and waits for the turn. Says whether there was one. */
    const endTurn = async (fails: boolean) => {
      const conversation = await chat();
      const { turn } = conversation;
      if (!turn) return false;
      await until(() => {
        if (conversation.turn !== turn) return true;
        isFailing = fails;
        release?.();
        return false;
      });
      hasRefused = false;
      isFailing = false;
      return true;
    };

    const actions: Record<(typeof ACTIONS)[number], () => unknown> = {
      type() {
        const number = typed.length;
        write(root, `note${number}.txt`, `<file ${number}>`);
        const offered: Attachment[] = [
          { kind: 'file', path: `note${number}.txt` },
          { kind: 'element', id: VALVE },
        ];
        typed.push({ text: `<message ${number}>`, attachments: offered.slice(0, random(3)) });
        send(typed[number]!);
        return true;
      },
      answer: () => endTurn(false),
      fail: () => endTurn(true),
      async retry() {
        const { turn, transcript } = await chat();
        const last = transcript.entries.findLast((entry) => entry.kind === 'user');
        if (turn || !last) return false;
        countSend(last.text);
        void rig.request('chat.retry', here);
        return true;
      },
      stop: async () => (await rig.request('chat.cancel', here)).cancelled,
      async takeBack() {
        const last = (await chat()).queued.at(-1);
        if (last) await rig.request('chat.unqueue', { ...here, entry_id: last.id });
        return last;
      },
      resume: () => rig.request('chat.resume', here),
      sendAgain() {
        const message = box.shift();
        // A message that came back never reached the agent, so sending it again allows no further request.
        if (message) sends.delete(message.text);
        if (message) send(message);
        return message;
      },
      async switch() {
        isShown = !isShown;
        const { turn, queued, transcript } = await chat();
        if (!isShown && !turn && queued.length === 0 && !transcript.isEmpty)
          await rig.conversations.close(here.conversation_id);
        return true;
      },
      async reload() {
        await rig.close();
        rig = open();
        return true;
      },
    };

    // The host answers in order, so it has the last step's request once it has answered this one.
    const settle = () => rig.request('context.complete', { ...here, prefix: '' });
    for (let round = 0; round < ROUNDS; round++) {
      const remaining = [...ACTIONS];
      while (remaining.length > 0) {
        const action = remaining.splice(random(remaining.length), 1)[0]!;
        const needsTurn = typed.length === 0 || ['answer', 'fail', 'stop'].includes(action);
        if (needsTurn && !(await chat()).turn) {
          actions.type();
          await settle();
        }
        if (action === 'retry' && (await chat()).turn) await endTurn(true);
        if (await actions[action]()) done.add(action);
        await settle();
        if (isShown) await takeReturned();
        await sleep(random(40));
      }
    }
    await actions.stop();
    await actions.reload();
    await takeReturned();

    expect([...done]).toEqual(
      expect.arrayContaining(['answer', 'fail', 'retry', 'stop', 'switch', 'reload']),
    );
    const { entries } = (await chat()).transcript;
    const turnParts = entries.filter((entry) => entry.kind === 'user' || entry.kind === 'end');
    expect(turnParts.map(({ kind }) => kind).join(' '), 'every question has an end').toMatch(
      /^(user end ?)+$/,
    );
    const asked = entries.filter((entry) => entry.kind === 'user');
    for (const [number, message] of typed.entries()) {
      const inTranscript = asked.filter(({ text }) => text === message.text);
      const inBox = box.filter(({ text }) => text === message.text);
      expect(Math.min(inTranscript.length, 1) + inBox.length, `places that hold ${message.text}`).toBe(1);
      for (const copy of [...inTranscript, ...inBox]) expect(copy.attachments).toEqual(message.attachments);

      const allowed = inBox.length > 0 ? 0 : sends.get(message.text)!;
      const requests = delivered.filter((text) => text === message.text);
      expect(requests.length, `requests for ${message.text}`).toBeLessThanOrEqual(allowed);
      for (const mark of [message.text, `<file ${number}>`]) {
        const copies = Math.max(...api.requests.map(({ raw }) => raw.split(mark).length - 1));
        expect(copies, `copies of ${mark} in one request`).toBeLessThanOrEqual(inTranscript.length);
      }
    }
  },
);
