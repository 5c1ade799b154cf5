// Living in the chat: typing, reading while it streams, history, and text that tries to act.
import { expect, test } from '@playwright/test';
import { gate, text, thinking, toolUse } from '../../support/scriptedApi';
import { edit } from '../../support/workspaces';
import { chatBench, SERVICE, VALVE } from './chatBench';

const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
const chat = chatBench(({ folder }) => {
  const file = 'documentation-robotics/model/05_application/application_component.yaml';
  edit(folder, file, 'name: Valve Controller', `name: '${HOSTILE}'`);
});

const paragraphs = (count: number) => Array.from({ length: count }, (_, n) => `Paragraph ${n} of many.\n\n`);
const clipboard = () => chat.workbench.page.evaluate(() => navigator.clipboard.readText());
const historyRow = (title: string) =>
  chat.workbench.page.locator('.quick-input-list .monaco-list-row', { hasText: title });

async function inHistory(title: string, action: string): Promise<void> {
  await chat.workbench.palette('DrBot: Chat History');
  await historyRow(title).hover();
  await historyRow(title).getByLabel(action).click();
}

test('Enter sends, Shift+Enter breaks the line, an input method’s Enter does neither, and Up recalls', async () => {
  await chat.open();
  await expect(chat.box).toBeFocused();
  const { keyboard } = chat.workbench.page;
  await keyboard.type('one');
  await keyboard.press('Shift+Enter');
  await keyboard.type('two');
  await chat.box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(chat.box).toHaveValue('one\ntwo');
  chat.reply('Heard.');
  await chat.turn(() => keyboard.press('Enter'));
  expect(chat.api.requests.map(({ userText }) => userText)).toEqual(['one\ntwo']);
  await keyboard.press('ArrowUp');
  await expect(chat.box).toHaveValue('one\ntwo');
});

test('tables, code, diagrams and thinking are drawn; Copy and Retry work', async () => {
  const markdown =
    '| a | b |\n|---|---|\n| 1 | 2 |\n\n```ts\nconst x = 1;\n```\n\n```mermaid\nflowchart LR\n  A --> B\n```';
  await chat.ask('Show me', [thinking('A private thought.'), text(markdown)]);
  await expect(chat.answer.getByRole('cell')).toHaveText(['1', '2']);
  await expect(chat.answer.locator('.hljs-keyword')).toHaveText('const');
  await expect
    .poll(() => chat.answer.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(50);
  await expect(chat.log.getByText('A private thought.')).toBeHidden();
  await chat.log.locator('.thinking summary').press('Enter');
  await expect(chat.log.getByText('A private thought.')).toBeVisible();

  await chat.answer.getByRole('button', { name: 'Copy code' }).first().click();
  await expect.poll(clipboard).toBe('const x = 1;');
  await chat.button('Copy answer').click();
  await expect.poll(clipboard).toBe(markdown);
  chat.reply('A second try.');
  await chat.turn(() => chat.button('Retry').press('Enter'));
  expect(chat.request.userText).toBe('Show me');
});

test('the model picker is fed by the agent, and applies to the next turn', async () => {
  await chat.choose('Language model', /Haiku/);
  await chat.ask('Quickly now', 'Done.');
  expect(chat.request.body.model).toContain('haiku');
});

test('coming from the editor, a click keeps the focus that it gives, and showing the view focuses the box', async () => {
  const leave = async () => {
    await chat.box.blur();
    await chat.workbench.page.locator('.part.editor').click();
    await expect.poll(() => chat.frame.evaluate(() => document.hasFocus())).toBe(false);
  };
  await leave();
  await chat.workbench.palette('DrBot: Focus on Chat View');
  await expect(chat.box).toBeFocused();

  await leave();
  const modes = chat.frame.getByRole('combobox', { name: 'Permissions' });
  await modes.click();
  for (let frame = 0; frame < 3; frame++) await chat.frame.evaluate(() => new Promise(requestAnimationFrame));
  await expect(modes).toHaveAttribute('aria-expanded', 'true');
  await modes.press('Escape');
});

test('a message typed during a turn is queued, and Stop hands it back', async () => {
  const { until, open } = gate();
  chat.reply(
    { blocks: [text('First answer.')], holdAfterDeltas: 1, until },
    { blocks: [text('Second answer.')], holdAfterDeltas: 1 },
  );
  for (const message of ['first', 'second', 'third']) await chat.type(message);
  await expect(chat.log.locator('.queued')).toHaveText([/second/, /third/]);
  open();
  await expect(chat.answer).toHaveText('Second');
  await chat.turn(() => chat.box.press('Escape'));
  await expect(chat.box).toHaveValue('third');
  await expect(chat.log.locator('.queued')).toHaveCount(0);
});

test('a queued message stays in the queue when only the page is reloaded', async () => {
  const { until, open } = gate();
  chat.reply({ blocks: [text('First answer.')], holdAfterDeltas: 1, until }, 'Second answer.');
  for (const message of ['now', 'later']) await chat.type(message);
  await expect(chat.log.locator('.queued')).toHaveCount(1);
  const old = chat.frame;
  await chat.workbench.palette('Developer: Reload Webviews');
  await expect.poll(() => old.isDetached()).toBe(true);
  await chat.findFrame();
  await expect(chat.log.locator('.queued')).toHaveText([/later/]);
  await expect(chat.box).toHaveValue('');
  open();
  await expect(chat.answer).toHaveText('Second answer.');
  await expect(chat.button('Stop')).toBeHidden();
});

test('scrolling up by 10 px holds until the reader returns to the end', async () => {
  const { until, open } = gate();
  chat.reply({ blocks: [text(paragraphs(120))], holdAfterDeltas: 60, until, delayMs: 10 });
  const fromEnd = () =>
    chat.log.evaluate((log) => Math.round(log.scrollHeight - log.scrollTop - log.clientHeight));
  let top = 0;
  await chat.turn(async () => {
    await chat.type('A long one');
    await expect(chat.answer).toContainText('Paragraph 59');
    await expect.poll(fromEnd).toBeLessThan(2);
    top = await chat.log.evaluate((log) => (log.scrollTop -= 10));
    open();
  });
  expect(await chat.log.evaluate((log) => log.scrollTop)).toBe(top);
  await chat.button('Scroll to the end').click();
  await expect.poll(fromEnd).toBeLessThan(2);
});

test('the end stays in view when an earlier entry goes and a new one comes within one frame', async () => {
  chat.reply({ blocks: [text(paragraphs(30))] });
  await chat.turn(() => chat.type('A long one'));
  const fromEnd = await chat.log.evaluate(async (log) => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const [leaving, arriving] = [200, 400].map((height) => {
      const block = document.createElement('div');
      block.style.height = `${height}px`;
      return block;
    });
    log.firstElementChild!.prepend(leaving);
    await frame();
    await frame();
    leaving.remove();
    log.firstElementChild!.append(arriving);
    await frame();
    await frame();
    return log.scrollHeight - log.scrollTop - log.clientHeight;
  });
  expect(fromEnd).toBeLessThan(2);
});

test('a selection survives streaming, an id is not judged early, and the answer is announced once', async () => {
  const { until, open } = gate();
  const parts = [
    'Keep these words ',
    'near application.applicationcomponent.valve',
    '-controller ',
    'and **more** ',
    'besides.',
  ];
  chat.reply({ blocks: [text(parts)], holdAfterDeltas: 2, until, delayMs: 200 });
  await chat.frame.evaluate(() => {
    const announced: string[] = [];
    const markedMissing: string[] = [];
    Object.assign(window, { announced, markedMissing });
    const status = document.querySelector('[role=status]')!;
    const everything = { childList: true, subtree: true, characterData: true };
    new MutationObserver(() => announced.push(status.textContent)).observe(status, everything);
    new MutationObserver(() =>
      markedMissing.push(...[...document.querySelectorAll('.missing')].map((it) => it.textContent)),
    ).observe(document.body, everything);
  });
  await chat.turn(async () => {
    await chat.type('Select while you speak');
    await expect(chat.answer).toContainText('.valve');
    await chat.answer
      .locator('p')
      .evaluate((paragraph) =>
        getSelection()!.setBaseAndExtent(paragraph.firstChild!, 5, paragraph.firstChild!, 16),
      );
    open();
  });
  await expect(chat.answer.getByRole('link')).toHaveText(HOSTILE);
  expect(
    await chat.frame.evaluate('({ announced, markedMissing, selected: String(getSelection()) })'),
  ).toEqual({
    announced: [expect.stringMatching(/^Keep these words.*besides\. 1 reference found/)],
    markedMissing: [],
    selected: 'these words',
  });
  await expect(chat.log).toHaveAttribute('aria-live', 'off');
});

test('markup, scripts, command links and remote images stay inert', async () => {
  const requested: string[] = [];
  chat.workbench.page.on('request', (request) => requested.push(request.url()));
  const image = `${chat.api.url}/tracker.png`;
  await chat.ask(
    HOSTILE,
    [toolUse('mcp__dr__find', { id: VALVE })],
    `${HOSTILE} [a](javascript:alert(1)) [b](command:workbench.action.quit) <command:workbench.action.quit> ![c](${image}) \`${VALVE}\`\n\n` +
      `\`\`\`html\n${HOSTILE}\n\`\`\`\n\n\`\`\`mermaid\nflowchart LR\n  A["<img src='${image}'>"] --> B\n  click B "javascript:alert(1)"\n\`\`\``,
  );
  await chat.log.locator('.tool > summary').last().click();
  await expect(chat.log.locator('.tool .groups-result')).toContainText(HOSTILE);
  await chat.log.getByText('What the agent asked and read').click();
  await expect(chat.log.locator('.tool .result')).toContainText(HOSTILE);
  await expect(chat.answer).toContainText(HOSTILE);
  await expect(chat.answer.locator('.diagram img')).toBeVisible();
  await chat.answer.getByRole('link', { name: HOSTILE }).hover();
  await expect(chat.frame.getByRole('tooltip')).toContainText(HOSTILE);
  await expect(chat.frame.locator('main :is(script, a[href], img:not([src^="data:image/svg"]))')).toHaveCount(
    0,
  );
  expect(await chat.frame.title()).toBe('DrBot');
  expect(requested).not.toContain(image);
});

test('a long chat draws its end, and earlier messages on request', async () => {
  const reads = Array.from({ length: 100 }, () => toolUse('mcp__dr__overview', {}));
  await chat.ask('Look a hundred times', reads, 'Looked.');
  chat.reply('And again.');
  await chat.type('Once more');
  await expect(chat.answer).toHaveText('And again.');
  await expect(chat.log.getByText('Look a hundred times')).toHaveCount(0);
  for (let page = 0; page < 2; page++) await chat.button('Show earlier messages').click();
  await expect(chat.log.getByText('Look a hundred times')).toHaveCount(1);
});

test('switching chats does not stop an answer, and history finds a chat by its words', async () => {
  const { until, open } = gate();
  chat.reply({ blocks: [text('Tulips come in April.')], holdAfterDeltas: 1, until });
  await chat.type('When are the bulbs up?');
  await expect(chat.answer).toHaveText('Tulips');
  await chat.newChat();
  await chat.workbench.palette('DrBot: Chat History');
  await chat.workbench.page.getByPlaceholder('Search questions and answers').fill('tulips bulbs');
  await expect(chat.workbench.page.locator('.quick-input-list .monaco-list-row')).toHaveText([
    /When are the bulbs up\?.*answering/,
  ]);
  await historyRow('bulbs').click();
  await expect(chat.answer).toHaveText('Tulips');
  await chat.turn(async () => open());
  await expect(chat.answer).toHaveText('Tulips come in April.');
});

test('in history, Enter opens the best match while its list is on its way to the window', async () => {
  await chat.ask('Quinces or medlars?', 'Quinces.');
  await chat.newChat();
  await chat.ask('Which keep longer?', 'Quinces or medlars? Both keep.');
  await chat.newChat();
  await chat.ask('And pears?', 'They do not.');
  await chat.workbench.palette('DrBot: Chat History');
  await expect(historyRow('And pears')).toBeVisible();
  await chat.workbench.enterAheadOfResults('Quinces or medlars');
  await expect(chat.answer).toHaveText('Quinces.');

  await chat.workbench.palette('DrBot: Chat History');
  await expect(historyRow('And pears')).toBeVisible();
  await chat.workbench.enterAheadOfResults('both keep');
  await expect(chat.answer).toHaveText('Quinces or medlars? Both keep.');
});

test('a reload in mid-answer keeps the chat, the partial answer, the queue, the draft and the agent’s memory', async () => {
  await chat.ask('When do they flower?', 'Tulips come in April.');
  chat.reply({
    blocks: [text([`Daffodils need \`${SERVICE}\` `, 'to come', ' sooner.'])],
    holdAfterDeltas: 2,
  });
  await chat.type('And the others?');
  await expect(chat.answer).toHaveText('Daffodils need Watering Service to come');
  await chat.attach('Shed Server');
  await chat.type('And crocuses?');
  await expect(chat.log.locator('.queued')).toHaveCount(1);
  await chat.box.fill('half a thought');
  await chat.workbench.palette('View: Show Explorer');
  await chat.open();
  await expect(chat.box).toHaveValue('half a thought');

  await chat.workbench.reload();
  await expect.poll(() => chat.request.aborted).toBe(true);
  await chat.open();
  await expect(chat.log.locator('.answer')).toHaveText([
    'Tulips come in April.',
    'Daffodils need Watering Service to come',
  ]);
  await expect(chat.log.locator('.tally')).toHaveText('1 reference found in the model');
  await expect(chat.box).toHaveValue('And crocuses?\n\nhalf a thought');
  await expect(chat.chips).toHaveText(['Shed Server']);
  await chat.ask('Do you remember?', 'I do.');
  expect(chat.request.raw).toContain('Tulips come in April.');
  expect(chat.request.raw).not.toContain("from DrBot's transcript");
});

test('history renames, exports and deletes', async () => {
  const { page } = chat.workbench;
  await chat.ask('A chat to keep', 'Kept.');
  await chat.newChat();
  await chat.ask('What comes first?', 'Tulips come in April.');
  await inHistory('What comes first', 'Rename');
  await expect(chat.workbench.quickInput).toHaveValue('What comes first?');
  await chat.workbench.quickInput.fill('Spring');
  await page.keyboard.press('Enter');
  await inHistory('Spring', 'Export to Markdown');
  await expect(page.locator('.editor-instance .view-lines')).toContainText(
    /#\sSpring.*Tulips\scome\sin\sApril/,
  );
  await inHistory('Spring', 'Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(chat.log.locator('.welcome')).toBeVisible();
  await chat.workbench.palette('DrBot: Chat History');
  await expect(page.locator('.quick-input-list .monaco-list-row').first()).toHaveText(/A chat to keep/);
  await expect(historyRow('Spring')).toHaveCount(0);
});
