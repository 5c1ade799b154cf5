// No click or key does more than was meant, and nothing that was typed is lost.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type Locator } from '@playwright/test';
import { gate, httpError, text, toolUse } from '../../support/scriptedApi';
import { git, write } from '../../support/workspaces';
import { chatBench, VALVE } from './chatBench';
import { imageJourneys } from './imageJourneys';

const SOURCE = 'src/watering/valveController.ts';
const chat = chatBench(({ folder }) => {
  write(folder, 'notes/légende du jardin.md', 'one\ntwo\nthree\n');
  write(folder, 'notes/alt.ini', Buffer.from('Größe=3\n', 'latin1'));
  write(folder, 'notes/alt.txt', Buffer.from('Größe: 3\n', 'latin1'));
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Plant');
  return { settings: { '[ini]': { 'files.encoding': 'windows1252' } } };
});

const made = (name: string) => existsSync(path.join(chat.folder, name));
const endless = () => ({ blocks: [text('So far and no further')], holdAfterDeltas: 2 });
const asked = () => chat.api.requests.map(({ userText }) => userText);
const queued = () => chat.log.locator('.queued');

/** Clicks twice at one point, whatever is there the second time. */
async function doubleClick(button: Locator, gapMs = 0): Promise<void> {
  const { mouse } = chat.workbench.page;
  await button.click();
  await chat.workbench.page.waitForTimeout(gapMs);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

for (const [how, allowTwice] of Object.entries({
  'a fast double click': () => doubleClick(chat.button('Allow'), 150),
  'a slow double click': () => doubleClick(chat.button('Allow'), 900),
  'a held Enter': async () => {
    await chat.box.fill('half a thought');
    await chat.button('Allow').focus();
    for (let repeat = 0; repeat < 10; repeat++) await chat.workbench.page.keyboard.down('Enter');
    await chat.workbench.page.keyboard.up('Enter');
  },
})) {
  test(`${how} on Allow approves one command, and sends nothing`, async () => {
    const command = chat.log.locator('.approval .output');
    // The long text keeps the transcript scrolled to its end, so each card appears where the last one was.
    const calls = ['first', 'second', 'third'].map((name) => toolUse('Bash', { command: `touch ${name}` }));
    chat.reply([text(['A line.\n\n'.repeat(60)]), ...calls], 'Done.');
    await chat.turn(async () => {
      await chat.type('Make three files');
      await expect(command).toHaveText('touch first');
      await chat.button('Allow').click();
      await expect(command).toHaveText('touch second');
      await allowTwice();
      await expect(command).toHaveText('touch third');
      await expect(chat.log.locator('.tool-state')).toHaveText(['Done', 'Done', 'Pending']);
      await chat.button('Deny').click();
    });
    expect(['first', 'second', 'third'].filter(made)).toEqual(['first', 'second']);
    await expect(chat.log.locator('.verdict')).toHaveText([
      'Allowed: touch first',
      'Allowed: touch second',
      'Denied: touch third',
    ]);
    expect(asked()).not.toContain('half a thought');
  });
}

test('a double click on Send does not stop the answer, nor one on Stop send the queue', async () => {
  chat.reply(endless());
  await chat.box.fill('Go on');
  await doubleClick(chat.button('Send'), 300);
  await expect(chat.answer).toHaveText('So far');
  await chat.type('later');
  await expect(queued()).toHaveCount(1);
  await chat.turn(() => doubleClick(chat.button('Stop'), 300));
  await expect(chat.box).toHaveValue('later');
  expect(asked()).toEqual(['Go on']);
});

test('a review is offered only for changes, names unsaved files, and is sent once with the diff', async () => {
  const result = chat.log.locator('.query').last();
  const editor = await chat.workbench.openFile('db/schema.sql');
  await chat.workbench.placeCursor(editor, 'CREATE');
  await chat.workbench.page.keyboard.type('  ');
  await chat.type('/changes');
  await expect(result).toContainText(/No files differ.*Unsaved edits are not compared: db\/schema\.sql/s);
  await expect(chat.button('Review with DrBot')).toHaveCount(0);

  write(chat.folder, SOURCE, 'export const neverShut = true;\n');
  await chat.type('/changes');
  await expect(result).toContainText('Requirements within reach');
  chat.reply('That is risky.');
  await chat.turn(() => doubleClick(chat.button('Review with DrBot')));
  expect(chat.api.requests).toHaveLength(1);
  expect(chat.request.userTexts.join('\n')).toMatch(/\+export const neverShut = true;.*valves-fail-shut/s);
});

test('an answer keeps its correction button after a queued message, and a double click on it shows no error', async () => {
  const { until, open } = gate();
  chat.reply(() => until.then(() => `It is \`${VALVE}s\`.`), 'Second.', 'Corrected.');
  for (const message of ['Which one?', 'And then?']) await chat.type(message);
  await expect(queued()).toHaveCount(1);
  open();
  await expect(chat.log.locator('.turn-end')).toHaveCount(2);
  await chat.turn(() => doubleClick(chat.button('Ask DrBot to correct this')));
  await expect(chat.answer).toHaveText('Corrected.');
  await expect(chat.button('Ask DrBot to correct this')).toHaveCount(0);
  await expect(chat.frame.getByRole('alert')).toHaveCount(0);
  expect(chat.api.requests).toHaveLength(3);
});

test('Take back, Up and Stop each return a message with its attachments', async () => {
  chat.reply(endless());
  await chat.type('Go on');
  await chat.attach('Shed Server');
  await chat.box.fill('Where does it run?');
  for (const takeBack of [
    () => chat.button('Take back this message').click(),
    () => chat.box.press('ArrowUp'),
    () => chat.turn(() => chat.button('Stop').click()),
  ]) {
    await chat.box.press('Enter');
    await expect(queued()).toHaveText(/Where does it run\?.*With Shed Server/);
    await expect(chat.chips).toHaveCount(0);
    await takeBack();
    await expect(chat.box).toHaveValue('Where does it run?');
    await expect(chat.chips).toHaveText(['Shed Server']);
  }
  chat.reply('In the shed.');
  await chat.turn(() => chat.box.press('Enter'));
  await chat.box.press('ArrowUp');
  await expect(chat.box).toHaveValue('Where does it run?');
  await expect(chat.chips).toHaveText(['Shed Server']);
});

test('a message queued in a chat that was left comes back after Stop', async () => {
  chat.reply(endless());
  await chat.type('Go on');
  await chat.attach('Shed Server');
  await chat.type('Left behind');
  await expect(queued()).toHaveCount(1);
  await chat.newChat();
  await chat.workbench.palette('DrBot: Stop');
  const toast = chat.workbench.page.locator('.notification-toast', {
    hasText: 'a message that was not sent',
  });
  await toast.getByRole('button', { name: 'Show' }).click();
  await expect(chat.box).toHaveValue('Left behind');
  await expect(chat.chips).toHaveText(['Shed Server']);
});

test('after a failure the queue waits, and Retry sends all in order', async () => {
  const { until, open } = gate();
  chat.reply(() => until.then(() => httpError(400, 'invalid_request_error', 'Not today')));
  for (const message of ['one', 'two', 'three']) await chat.type(message);
  await expect(queued()).toHaveCount(2);
  open();
  await expect(queued()).toHaveText([/Waiting.*two/, /Waiting.*three/]);
  chat.api.requests.length = 0;
  chat.reply('Fine.');
  await chat.button('Retry').click();
  await expect(chat.log.locator('.answer')).toHaveCount(3);
  expect(asked()).toEqual(['one', 'two', 'three']);
});

test('commands never reach the agent, and @ takes a name with spaces but not the rest of a question', async () => {
  await chat.type('/help');
  await expect(chat.frame.getByRole('group', { name: 'Help' })).toContainText('/trace');
  await chat.type('/tracee x');
  await expect(chat.frame.getByRole('alert')).toContainText('Did you mean /trace?');
  await expect(chat.box).toHaveValue('/tracee x');
  await chat.type(`/Trace ${VALVE}`);
  await expect(chat.log.locator('.query')).toContainText('Trace of Valve Controller');
  await chat.type('/clear');
  await expect(chat.log.locator('.welcome')).toBeVisible();
  expect(asked()).toEqual([]);

  await chat.box.pressSequentially('@Valve Contr');
  await expect(chat.frame.getByRole('option').first()).toContainText('Valve Controller');
  await chat.box.press('Enter');
  await expect(chat.chips).toHaveText(['Valve Controller']);
  await chat.box.pressSequentially('or @shed what is it');
  await chat.turn(() => chat.box.press('Enter'));
  expect(chat.request.userTexts).toContain(`${VALVE} or @shed what is it`);
});

test('an attachment is read in the editor’s encoding for it, and comes back if it does not decode', async () => {
  await chat.attach('alt.ini');
  await chat.ask('How big?', 'Three.');
  expect(chat.request.userTexts.join()).toContain('Größe=3');

  await chat.attach('alt.txt');
  await chat.type('And this?');
  await expect(chat.frame.getByRole('alert')).toContainText('notes/alt.txt is not valid UTF-8');
  await expect(chat.box).toHaveValue('And this?');
  await expect(chat.chips).toHaveText(['alt.txt']);
  expect(chat.api.requests).toHaveLength(1);
});

test('an answer that ends while the view is hidden is whole when it is shown again', async () => {
  const { until, open } = gate();
  chat.reply({ blocks: [text(`It is \`${VALVE}\` indeed.`)], holdAfterDeltas: 1, until }, 'Nothing more.');
  for (const message of ['Which one?', 'And then?']) await chat.type(message);
  await expect(chat.answer).toHaveText('It');
  await chat.workbench.palette('View: Show Explorer');
  await expect(chat.workbench.page.getByRole('tree', { name: 'Files Explorer' })).toBeVisible();
  open();
  // The queued message is sent only when the first answer has ended.
  await expect.poll(asked).toEqual(['Which one?', 'And then?']);
  await chat.open();
  await expect(chat.log.locator('.answer')).toHaveText(['It is Valve Controller indeed.', 'Nothing more.']);
  await expect(chat.log.locator('.tally')).toContainText('1 reference found');
  await expect(chat.button('Stop')).toBeHidden();
});

test('a link with spaces and accents opens its file, as code or as a Markdown link', async () => {
  const { page } = chat.workbench;
  await chat.ask(
    'Where is the legend?',
    'See `notes/légende du jardin.md:2` and [the legend](notes/l%C3%A9gende%20du%20jardin.md#L3).',
  );
  for (const [name, line] of [
    ['notes/légende du jardin.md:2', 2],
    ['the legend', 3],
  ] as const) {
    await chat.answer.getByRole('link', { name }).click();
    await expect(page.locator('.editor-group-container.active .tab.active')).toHaveText(
      /légende du jardin\.md/,
    );
    await expect(page.locator('.statusbar')).toContainText(`Ln ${line}`);
  }
});

imageJourneys(chat);
