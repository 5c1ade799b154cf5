/** Images in a question. They run in another file's workbench, as a launch is slow. */
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { HEIC, imagesSent, whiteboard } from '../../support/sampleImages';
import { text } from '../../support/scriptedApi';
import { write } from '../../support/workspaces';
import type { ChatBench } from './chatBench';
import { lookAt } from './lookAt';

const SHIFT = 8;
const COPY = 1;

export function imageJourneys(chat: ChatBench): void {
  test('images are pasted, dropped and picked, and stay with their message through the queue and a reload', async () => {
    const { page } = chat.workbench;
    const thumbnails = () => chat.chips.locator('.thumbnail img');

    await test.step('a document gives its text and its embedded picture, and names what it only links to', async () => {
      const embedded = `data:image/gif;base64,${whiteboard('gif').toString('base64')}`;
      const html = `<p>Model this</p><img src="${embedded}"><img src="http://127.0.0.1/board.png">`;
      await paste(chat, { 'text/plain': Buffer.from('Model this'), 'text/html': Buffer.from(html) });
      await expect(chat.box).toHaveValue('Model this');
      await expect(chat.frame.locator('.composer .notice')).toContainText(
        'only links to some of its pictures',
      );
      await paste(chat, { 'image/png': whiteboard('png') });
      await expect(chat.chips).toHaveText(['Image 1', 'Image 2']);
      await chat.button('Remove Image 1').click();
    });

    await test.step('a drop attaches what it can, and names the rest', async () => {
      const photo = whiteboard('jpg');
      const undecodable = Buffer.concat([whiteboard('png').subarray(0, 8), Buffer.from('\0\0\0\0IEND')]);
      await drop(chat, {
        'IMG_0042.heic': HEIC,
        'tableau du mardi après-midi, côté jardin.jpg': photo,
        'bad.png': undecodable,
      });
      const alert = chat.frame.getByRole('alert');
      await expect(alert).toContainText('IMG_0042.heic is a HEIC image');
      await expect(alert).toContainText('bad.png is damaged');
      await expect(thumbnails()).toHaveCount(2);
    });

    await test.step('a queued message shows its images, and Up takes it back whole', async () => {
      chat.reply({ blocks: [text('So far and no further')], holdAfterDeltas: 2 });
      await chat.box.press('Enter');
      await expect(chat.answer).toHaveText('So far');
      expect(imagesSent(chat.request).map(({ media_type }) => media_type)).toEqual([
        'image/png',
        'image/jpeg',
      ]);

      const choosing = page.waitForEvent('filechooser');
      await chat.frame.getByRole('button', { name: 'Attach images' }).last().press('Enter');
      await (
        await choosing
      ).setFiles({ name: 'sketch.webp', mimeType: 'image/webp', buffer: whiteboard('webp') });
      await expect(thumbnails()).toHaveCount(1);
      await chat.box.press('Enter');
      await expect(chat.log.locator('.queued .thumbnail img')).toBeVisible();
      await chat.log.getByRole('button', { name: 'Image 2' }).click();
      await expect(chat.log.getByRole('img', { name: 'Image 2' })).toBeVisible();
      await drop(chat, { 'board.png': whiteboard('png'), 'IMG_0043.heic': HEIC });
      await lookAt(chat, 'images');
      await chat.box.press('ArrowUp');
      await expect(chat.chips).toHaveText(['board.png', 'sketch.webp']);
      await chat.turn(() => chat.box.press('Escape'));
    });

    await test.step('after a reload the sent and the unsent are there, and open in an editor', async () => {
      await chat.workbench.reload();
      await chat.open();
      await expect(chat.log.locator('.question .thumbnail img')).toHaveCount(2);
      await expect(thumbnails()).toHaveCount(2);
      await chat.chips.getByRole('button', { name: 'sketch.webp', exact: true }).click();
      await chat.button('Open full size').click();
      await expect(page.getByRole('tab', { name: 'sketch.webp' })).toBeVisible();
      await expect(page.locator('.part.statusbar')).toContainText('240x150');
      await expect(chat.frame.getByRole('alert')).toBeHidden();
    });
  });
}

async function paste(chat: ChatBench, contents: Record<string, Buffer>): Promise<void> {
  const parts = Object.entries(contents).map(([type, bytes]) => ({ type, bytes: [...bytes] }));
  await chat.box.click();
  await chat.frame.evaluate(async (parts) => {
    const blobs = parts.map(
      ({ type, bytes }) => [type, new Blob([Uint8Array.from(bytes)], { type })] as const,
    );
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  }, parts);
  await chat.box.press('ControlOrMeta+V');
}

/** Drags files in as the system does, with Shift held. */
async function drop(chat: ChatBench, contents: Record<string, Buffer>): Promise<void> {
  const { page } = chat.workbench;
  const folder = path.join(chat.home.home, 'Pictures');
  for (const [name, bytes] of Object.entries(contents)) write(folder, name, bytes);
  const files = Object.keys(contents).map((name) => path.join(folder, name));
  const box = (await chat.box.boundingBox())!;
  const drag = {
    x: box.x + 20,
    y: box.y + 5,
    modifiers: SHIFT,
    data: { items: [], files, dragOperationsMask: COPY },
  };
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await expect(async () => {
    await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
    await expect(chat.frame.getByText('Drop to attach')).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 10_000 });
  await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await session.detach();
}
