/** The packaged extension in a real workbench: time to the first visible word, and the cost of a long chat. */
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Frame } from '@playwright/test';
import { encode, HEADER } from '../../src/chat/history/format';
import { CLAUDE, createAgentHome, repositoryFile } from '../support/pinnedAgents';
import { startScriptedApi } from '../support/scriptedApi';
import { launch, type Workbench } from '../support/workbench';
import { oneShot, pacedAnswer, QUESTION } from './bareClaude';
import { REAL_CODE } from './code';
import { longChat } from './longChat';
import { median, type Group } from './report';

const CHATS = 15;
const ONE_SHOTS = 3;
const STREAMS = 5;
const BUILDS = 5;
/** Enough code that its index is still being built when the first word comes. */
const COPIES_IN_A_BUILD = 4;
/** A person takes longer than this to type a question. */
const TYPING_MS = 1500;

export const sidebarGroup: Group = async (report) => {
  const api = await startScriptedApi(() => pacedAnswer(200));
  const home = createAgentHome(api.url);
  const workspace = path.join(home.home, 'workspace');
  cpSync(repositoryFile('sample'), workspace, { recursive: true });
  const workbench = await launch({
    workspace,
    env: home.env,
    settings: { 'drbot.claudePath': CLAUDE },
  });
  try {
    await workbench.palette('DrBot: Open Chat');
    const frame = await workbench.webviewFrame('DrBot');
    const [firstTurns, laterTurns, oneShots]: [number[], number[], number[]] = [[], [], []];
    for (let chat = 0; chat < CHATS; chat++) {
      if (chat < ONE_SHOTS) oneShots.push(await oneShot(home));
      await newChat(workbench, frame);
      await frame.getByRole('combobox', { name: 'Language model' }).waitFor();
      firstTurns.push(await firstWord(frame));
      laterTurns.push(await firstWord(frame));
    }
    const baseline = { what: 'one-shot invocation', value: median(oneShots) };
    for (const [which, times] of Object.entries({ first: firstTurns, later: laterTurns })) {
      report({
        what: `Enter to first visible word, ${which} turn`,
        value: median(times),
        unit: 'ms',
        baseline,
        budget: { timesFaster: 40 },
      });
    }

    storeLongChat(workbench);
    const [empty, full]: [number[], number[]] = [[], []];
    for (let stream = 0; stream < STREAMS; stream++) {
      await newChat(workbench, frame);
      empty.push(await pageTime(workbench, frame));
      await workbench.palette('DrBot: Chat History');
      await workbench.pick('Long');
      await frame.getByText('Question 499?').waitFor();
      full.push(await pageTime(workbench, frame));
    }
    report({
      what: 'page time to stream into 1,000 messages',
      value: median(full),
      unit: 'ms',
      baseline: { what: 'an empty chat', value: median(empty) },
      budget: { timesAtMost: 1.25 },
    });

    await newChat(workbench, frame);
    await firstWord(frame);
    const indexing = workbench.page.getByText(/Indexing code [1-4]?\d%/);
    const whileIndexing: number[] = [];
    for (let build = 0; build < BUILDS; build++) {
      const startBuild = async () => {
        for (let copy = 0; copy < COPIES_IN_A_BUILD; copy++)
          cpSync(REAL_CODE.JavaScript, path.join(workspace, `lib${build}-${copy}`), { recursive: true });
        await indexing.waitFor();
      };
      whileIndexing.push(await firstWord(frame, startBuild));
      await workbench.page.getByText('Indexing code').waitFor({ state: 'hidden' });
    }
    report({
      what: 'the same first word, while the index builds',
      value: median(whileIndexing),
      unit: 'ms',
      baseline,
      budget: { timesFaster: 40 },
    });
  } finally {
    await workbench.close();
    await api.close();
    home.remove();
  }
};

/** Text that is typed before the new chat shows can be lost, as the palette is still handing back the focus. */
async function newChat(workbench: Workbench, frame: Frame): Promise<void> {
  await workbench.palette('DrBot: New Chat');
  await expect(frame.locator('.welcome')).toBeVisible();
  await expect(frame.getByRole('textbox', { name: 'Message DrBot' })).toBeFocused();
}

/** Asks, and waits for the whole answer. Gives the milliseconds from the key to the frame that shows a word. */
async function firstWord(frame: Frame, beforeEnter?: () => Promise<void>): Promise<number> {
  const box = frame.getByRole('textbox', { name: 'Message DrBot' });
  await box.fill(QUESTION);
  await expect(box).toHaveValue(QUESTION);
  await sleep(TYPING_MS);
  const watch = await frame.evaluateHandle(() => ({
    done: new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error('The answer did not end within a minute.')), 60_000);
      const last = (selector: string) => [...document.querySelectorAll(selector)].at(-1);
      const [answer, end] = [last('.answer'), last('.turn-end')];
      let [pressed, shown] = [0, 0];
      addEventListener('keydown', (event) => (pressed = event.timeStamp), { once: true });
      const observer = new MutationObserver(() => {
        if (last('.answer') !== answer) requestAnimationFrame(() => (shown ||= performance.now()));
        if (last('.turn-end') === end) return;
        observer.disconnect();
        resolve(shown - pressed);
      });
      observer.observe(document.querySelector('.entries')!, { childList: true });
    }),
  }));
  await beforeEnter?.();
  await box.press('Enter');
  return watch.evaluate(({ done }) => done);
}

/** The time that the browser's main thread, which the page shares with the workbench, works during one answer. */
async function pageTime({ page }: Workbench, frame: Frame): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  await sleep(TYPING_MS);
  const before = await busy();
  await firstWord(frame);
  const after = await busy();
  await session.detach();
  return (after - before) * 1000;
}

function storeLongChat({ home }: Workbench): void {
  const sibling = readdirSync(home, { recursive: true, encoding: 'utf8' }).find((file) =>
    /drbot.*history.*\.jsonl$/.test(file),
  );
  const records = longChat(1000).map((entry) => ({ type: 'entry' as const, entry }));
  writeFileSync(
    path.join(home, sibling!, '../long.jsonl'),
    HEADER + encode([{ type: 'details', title: 'Long' }, ...records]),
  );
}
