// A workspace that is opened through a symlink, and holds two models.
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { text } from '../../support/scriptedApi';
import { writeHarbour } from '../../support/workspaces';
import { chatBench } from './chatBench';

const chat = chatBench(({ folder, home }) => {
  writeHarbour(path.join(folder, 'harbour'));
  const workspace = path.join(home.home, 'shortcut');
  symlinkSync(folder, workspace, 'junction');
  return { workspace };
});

test('history and a left chat’s queue outlive a reload, and the agent remembers', async () => {
  await chat.ask('Remember a flower', 'Noted: marigold.');
  chat.reply({ blocks: [text('So far and no further')], holdAfterDeltas: 2 });
  await chat.type('Go on');
  await expect(chat.answer).toHaveText('So far');
  await chat.attach('Shed Server');
  await chat.type('Which flower?');
  await expect(chat.log.locator('.queued')).toHaveCount(1);
  await chat.newChat();

  await chat.workbench.reload();
  await chat.open();
  await chat.workbench.palette('DrBot: Chat History');
  const row = chat.workbench.page.locator('.quick-input-list .monaco-list-row', {
    hasText: 'Remember a flower',
  });
  await expect(row).toContainText('1 unsent message');
  await row.click();
  await expect(chat.log.locator('.answer')).toHaveText(['Noted: marigold.', 'So far']);
  await expect(chat.box).toHaveValue('Which flower?');
  await expect(chat.chips).toHaveText(['Shed Server']);
  chat.reply('A marigold.');
  await chat.turn(() => chat.box.press('Enter'));
  expect(chat.request.raw).toContain('Noted: marigold.');
  expect(chat.request.raw).not.toContain("from DrBot's transcript");
});

test('Enter takes effect when it is pressed before the host has answered the page', async () => {
  const { page } = chat.workbench;
  // Holds back what the host posts to a new page, until the test lets it through.
  await page.addInitScript(() => {
    const held: unknown[] = [];
    const hold = (event: MessageEvent) => {
      if (!event.data?.jsonrpc || !sessionStorage.getItem('hold')) return;
      held.push(event.data);
      event.stopImmediatePropagation();
    };
    const release = () => {
      sessionStorage.removeItem('hold');
      for (const data of held) dispatchEvent(new MessageEvent('message', { data }));
    };
    Object.assign(window, { release });
    const add = window.addEventListener;
    // The frame's document is written after this script has run, which removes any listener added now.
    window.addEventListener = (...args: Parameters<typeof add>) => {
      if (args[0] === 'message') add('message', hold);
      add(...args);
    };
  });
  await chat.frame.evaluate(() => sessionStorage.setItem('hold', 'yes'));
  const old = chat.frame;
  await chat.workbench.palette('Developer: Reload Webviews');
  await expect.poll(() => old.isDetached()).toBe(true);
  chat.frame = await chat.workbench.webviewFrame('DrBot');
  await chat.type('Too early?');
  await expect(chat.log).toContainText('Reading the model');
  await chat.turn(() => chat.frame.evaluate('release()'));
  expect(chat.request.userText).toBe('Too early?');
});

test('selecting another model offers a new chat about it', async () => {
  const select = async (name: string) => {
    await chat.workbench.palette('DrBot: Select Model…');
    await chat.workbench.pick(name);
  };
  await chat.ask('Hello', 'Hello.');
  await select('Harbour');
  await expect(chat.frame.locator('.composer')).toContainText('This chat stays with Allotment Irrigation');
  await chat.button('New chat about Harbour').click();
  await expect(chat.log.locator('.welcome')).toContainText('Harbour');
  await chat.ask('And here?', 'Ships.');
  expect(chat.request.system).toContain('Name: Harbour');
  await select('Allotment Irrigation');
});
