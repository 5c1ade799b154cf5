// The three ways in, and what each answer is held to.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { gate, text, toolUse, type ApiRequest } from '../../support/scriptedApi';
import { edit, write } from '../../support/workspaces';
import { unfold } from '../unfold';
import { chatBench, SERVICE, UNOPENED, VALVE } from './chatBench';

const COMPONENTS = 'documentation-robotics/model/05_application/application_component.yaml';
const chat = chatBench(({ folder }) => write(folder, 'notes/plan d’été final.md', 'one\ntwo\nthree\n'));

/** Calls a query, and then answers with a line of what came back, so only real data can pass. */
const lookUp = () => [
  [toolUse('mcp__dr__find', { id: VALVE })],
  ({ toolResults }: ApiRequest) =>
    /Description: .*/.exec(toolResults[0]?.text ?? '')?.[0] ?? 'Nothing came back.',
];
const bash = (command: string) => [
  [toolUse('Bash', { command })],
  ({ toolResults }: ApiRequest) => `Result: ${toolResults[0]?.text}`,
];
const made = (name: string) => existsSync(path.join(chat.folder, name));
const activeTab = () => chat.workbench.page.locator('.editor-group-container.active .tab.active');

test(
  'the context menu attaches an element before the chat was ever opened, and offers to explain it',
  UNOPENED,
  async () => {
    const editor = await chat.workbench.openFile(COMPONENTS);
    await expect(chat.workbench.page.locator('.statusbar')).toContainText('Allotment Irrigation');
    await chat.workbench.placeCursor(editor, 'solenoid');
    await chat.workbench.editorMenu(editor, 'Ask DrBot about this element');
    await chat.findFrame();
    await chat.button('Valve Controller').click();
    await expect(chat.frame.locator('.input .output')).toContainText(`${SERVICE} --uses--> ${VALVE}`);
    chat.reply(...lookUp());
    await chat.turn(() => chat.button('Explain this').click());
    await expect(chat.answer).toContainText('Opens and closes the solenoid valves');
    expect(chat.api.requests[0]!.userTexts.join('\n')).toContain(`${SERVICE} --uses--> ${VALVE}`);
    expect(chat.request.system).toContain('It has 44 elements');
  },
);

test('the sidebar streams an answer, shows the tool call, and remembers it', async () => {
  await expect(chat.log).toContainText('44 elements');
  await chat.ask('What opens the valves? Remember the word marigold.', ...lookUp());
  await expect(chat.answer).toContainText('Opens and closes the solenoid valves');
  await chat.log.locator('.tool > summary').click();
  await chat.log.getByText('What the agent asked and read').click();
  await expect(chat.log.locator('.tool')).toContainText(
    /find.*Done.*Links from it.*Input.*valve-controller.*Result.*Outgoing: 2 links/s,
  );
  await expect(chat.log.locator('.turn-facts')).toContainText(/\d s · \d+ tokens in, \d+ out/);
  await expect(chat.frame.locator('.footer')).toContainText('Claude Code · API key');

  const { until, open } = gate();
  chat.reply(({ raw }) => ({
    blocks: [text(`You said ${/marigold/.exec(raw)?.[0]} before.`)],
    holdAfterDeltas: 2,
    until,
  }));
  await chat.turn(async () => {
    await chat.type('Which word?');
    await expect(chat.answer).toHaveText('You said');
    open();
  });
  await expect(chat.answer).toHaveText('You said marigold before.');
});

test('the palette asks a question, and a starter asks another', async () => {
  chat.reply(...lookUp());
  await chat.turn(async () => {
    await chat.workbench.palette('DrBot: Ask a Question…');
    await chat.workbench.page
      .getByPlaceholder('What breaks if I change')
      .fill('From the palette: the valves?');
    await chat.workbench.page.keyboard.press('Enter');
  });
  await expect(chat.log.locator('.question').last()).toContainText('From the palette');
  await expect(chat.answer).toContainText('Opens and closes the solenoid valves');

  await chat.newChat();
  chat.reply('A lot.');
  await chat.turn(() => chat.frame.getByRole('button', { name: /^What breaks if I change/ }).click());
  expect(chat.request.userTexts.join('\n')).toContain('An attached element');
});

test('Stop ends the turn, keeps the partial answer, and leaves the chat usable', async () => {
  for (const stop of [() => chat.button('Stop').click(), () => chat.workbench.palette('DrBot: Stop')]) {
    chat.reply({ blocks: [text('So far and no further')], holdAfterDeltas: 2 });
    await chat.turn(async () => {
      await chat.type('Go on for ever');
      await expect(chat.log.locator('.answer:has(+ .progress)')).toHaveText('So far');
      await stop();
    });
    await expect(chat.log.locator('.turn-facts').last()).toContainText('Stopped');
    await expect.poll(() => chat.request.aborted).toBe(true);
  }
  await chat.ask('Still there?', 'Still here.');
  await expect(chat.answer).toHaveText('Still here.');
});

test('Allow runs the command, Deny does not, and Allow for this chat asks once', async () => {
  const decide = async (file: string, decision: () => Promise<void>) => {
    chat.reply(...bash(`touch ${file}`));
    await chat.turn(async () => {
      await chat.type('Make a file');
      await expect(chat.log.locator('.approval .output')).toHaveText(`touch ${file}`);
      expect(made(file)).toBe(false);
      await decision();
    });
  };
  await decide('allowed', () => chat.button('Allow').click());
  await decide('denied', async () => {
    await chat.frame.getByRole('textbox', { name: 'Reason (optional)' }).fill('Not on a Sunday');
    await chat.button('Deny').click();
  });
  await expect(chat.answer).toContainText('Not on a Sunday');
  await decide('always', () => chat.button('Allow for this chat').click());
  await chat.ask('Again', ...bash('touch always'));
  expect(['allowed', 'denied', 'always'].filter(made)).toEqual(['allowed', 'always']);
  expect(readdirSync(chat.folder)).not.toContain('.claude');
});

test('a request that waits while the view is hidden shows as a badge', async () => {
  const { until, open } = gate();
  const [call, report] = bash('touch hidden');
  chat.reply(() => until.then(() => call as never), report!);
  await chat.type('Make a file later');
  const { page } = chat.workbench;
  await chat.workbench.palette('View: Show Explorer');
  open();
  const badge = page
    .locator('.activitybar')
    .getByRole('tab', { name: /^DrBot/ })
    .locator('.badge:visible');
  await expect(badge).toHaveText('1');
  await chat.open();
  await chat.turn(() => chat.button('Deny').click());
  await expect(badge).toBeHidden();
});

test('a multiple-choice question is a form', async () => {
  const options = [
    { label: 'Beans', description: 'Tall' },
    { label: 'Peas', description: 'Short' },
  ];
  const questions = [{ question: 'Which crops?', header: 'Crops', multiSelect: true, options }];
  chat.reply([toolUse('AskUserQuestion', { questions })], 'Noted.');
  await chat.turn(async () => {
    await chat.type('Ask me');
    for (const name of [/Beans/, /Peas/]) await chat.frame.getByRole('checkbox', { name }).check();
    await chat.button('Answer').click();
  });
  expect(chat.request.toolResults[0]!.text).toContain('Beans, Peas');
});

test('a new mode applies from the next turn and keeps the conversation', async () => {
  await chat.ask('Make a file later', 'I will.');
  await chat.choose('Permissions', 'Read only');
  await expect
    .poll(async () => {
      await chat.ask('What can you do?', 'Little.');
      return chat.request.toolNames;
    })
    .not.toContain('Bash');
  expect(chat.request.raw).toContain('Make a file later');

  await chat.choose('Permissions', 'Bypass');
  await chat.workbench.page.getByRole('dialog').getByRole('button', { name: 'Bypass' }).click();
  await expect(chat.frame.locator('.banner.warning')).toContainText('Approvals are bypassed');
  await chat.choose('Permissions', 'Ask first');
  await expect(chat.frame.locator('.banner.warning')).toBeHidden();
});

test('ids, relations and paths are checked, linked and tallied', async () => {
  const wrong = 'application.applicationcomponent.valve-control';
  await chat.ask(
    'Check this',
    `${SERVICE} --uses--> ${VALVE}, but not ${VALVE} --uses--> ${SERVICE}. See \`${wrong}\`, notes/plan d’été final.md:3, api.github.com and testing.utils.ts.`,
  );
  await expect(chat.log.locator('.tally')).toHaveText('4 references found in the model, 2 not');
  await expect(chat.answer.locator('.missing')).toHaveText([/--uses-->/, new RegExp(wrong)]);
  await chat.answer.locator('.missing').last().hover();
  await expect(chat.frame.getByRole('tooltip')).toContainText(`The nearest is ${VALVE}`);

  await chat.answer.getByRole('link', { name: 'notes/plan d’été final.md:3' }).click();
  await expect(activeTab()).toHaveText(/plan d’été final\.md/);
  await expect(chat.workbench.page.locator('.statusbar')).toContainText('Ln 3');
  const link = chat.answer.getByRole('link', { name: 'Watering Service' }).first();
  await link.hover();
  await expect(chat.frame.getByRole('tooltip')).toContainText(SERVICE);
  await link.press('Enter');
  await expect(activeTab()).toHaveText(/application_service\.yaml/);

  chat.reply(`I meant \`${VALVE}\`.`);
  await chat.turn(() => chat.button('Ask DrBot to correct this').click());
  expect(chat.request.userTexts.join('\n')).toContain(`${wrong} (the nearest is ${VALVE})`);
  await expect(chat.log.locator('.tally').last()).toHaveText('1 reference found in the model');
});

test('@ and the editor offer chips, which show their text and can be removed', async () => {
  await chat.workbench.openFile('src/watering/valveController.ts');
  await chat.workbench.palette('Expand Line Selection');
  await chat.button('Attach valveController.ts:1').click();
  await chat.button('Attach Valve Controller').click();
  await chat.button('Remove Valve Controller').click();
  await chat.box.pressSequentially('Compare @shed');
  await chat.frame.getByRole('option', { name: /Shed Server/ }).waitFor();
  await chat.box.press('Enter');
  await chat.box.pressSequentially('with @schema.sq');
  await chat.frame.getByRole('option', { name: /db\/schema\.sql/ }).click();
  await expect(chat.box).toHaveValue('Compare technology.node.shed-server with db/schema.sql ');

  chat.reply('Compared.');
  await chat.turn(() => chat.box.press('Enter'));
  const chips = chat.log.locator('.question').last().locator('.chip button');
  await expect(chips).toHaveText(['valveController.ts:1', 'Shed Server', 'schema.sql', /search hit/]);
  for (const chip of await chips.all()) {
    await chip.click();
    const shown = await chat.log.locator('.question .output').textContent();
    expect(chat.request.userTexts.join('\n')).toContain(shown);
  }
});

test('a slash query runs with no agent, and goes with the next question, as does a change to the model', async () => {
  await chat.ask('Hello', 'Hello.');
  const asked = chat.api.requests.length;
  await chat.box.pressSequentially('/imp');
  await chat.box.press('Tab');
  await chat.box.pressSequentially('Valve Controller');
  await chat.box.press('Enter');
  const alerts = await unfold(chat.log.locator('.query'), 'APM');
  await expect(alerts.getByRole('link', { name: 'Valve Stuck Open' })).toBeVisible();
  await chat.type('/trace --sideways');
  await expect(chat.frame.getByRole('alert')).toContainText('There is no input "sideways"');
  await expect(chat.box).toHaveValue('/trace --sideways');
  expect(chat.api.requests).toHaveLength(asked);

  await chat.type('/gaps');
  const chips = chat.frame.getByRole('group', { name: 'Attachments' });
  await chips.getByRole('button', { name: 'Gaps', exact: true }).click();
  await expect(chat.frame.locator('.composer')).toContainText('The user ran /gaps and saw');
  await chat.button('Remove Gaps').click();
  await expect(chips.getByRole('button', { name: /^(Impact|Gaps)/ })).toHaveText([
    'Impact of Valve Controller',
  ]);

  edit(chat.folder, COMPONENTS, 'solenoid', 'brass');
  await chat.ask('And so?', 'So.');
  await expect(chips.getByRole('button', { name: /^Impact/ })).toHaveCount(0);
  expect(chat.request.userTexts.join('\n')).not.toContain('/gaps');
  expect(chat.request.userTexts.join('\n')).toContain('The user ran /impact Valve Controller and saw');
  expect(chat.request.userTexts.join('\n')).toContain(`Elements changed: ${VALVE}`);

  await chat.button('Show diagram').click();
  const diagram = await chat.workbench.webviewFrame('DrBot Diagram');
  await expect(diagram.locator('.item.middle')).toHaveAccessibleName(/^Valve Controller/);
});
