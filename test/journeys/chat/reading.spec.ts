// Reading answers: names for ids, diagrams and tables in a narrow sidebar, and the chat in an editor tab.
import { expect, test, type Frame } from '@playwright/test';
import { gate, text, toolUse } from '../../support/scriptedApi';
import { accessibilityFaults } from '../accessibility';
import { chatBench, SERVICE, VALVE } from './chatBench';
import { violations } from './lookAt';

const chat = chatBench();

const INVENTED = 'application.applicationcomponent.valve-control';
const clipboard = () => chat.workbench.page.evaluate(() => navigator.clipboard.readText());
const boxIn = (frame: Frame) => frame.getByRole('textbox', { name: 'Message DrBot' });
const editorTab = (name: string) => chat.workbench.page.locator('.tabs-container .tab', { hasText: name });

async function findTab(): Promise<Frame> {
  const tab = await chat.workbench.webviewFrame('DrBot Chat');
  await tab.getByRole('combobox', { name: 'Permissions' }).waitFor();
  return tab;
}

async function openTab(): Promise<Frame> {
  await chat.workbench.palette('DrBot: Open Chat in Editor');
  return findTab();
}

test('an answer reads in names, and what is copied has the ids', async () => {
  await chat.ask(
    'What uses it?',
    `**Watering Service** (\`${SERVICE}\`) --uses--> \`${VALVE}\`\n\nNot \`${INVENTED}\`.\n\nSee **Valve Controller** and Watering Service (\`${VALVE}\`, \`${SERVICE}\`).\n\n\`\`\`\n${VALVE}\n\`\`\``,
  );
  const sentence = chat.answer.locator('p').first();
  await expect(sentence).toHaveText('Watering Service uses Valve Controller');
  await expect(sentence.locator('em')).toHaveText('uses');
  await expect(chat.answer.locator('.missing')).toContainText(INVENTED);
  await expect(chat.answer.locator('p').nth(2)).toHaveText('See Valve Controller and Watering Service.');
  await expect(chat.answer.locator('p').nth(2).getByRole('link')).toHaveCount(2);
  await expect(chat.answer.locator('pre')).toHaveText(VALVE);
  await sentence.getByRole('link', { name: 'Valve Controller' }).focus();
  await expect(chat.frame.getByRole('tooltip')).toContainText(VALVE);

  await chat.log.click({ position: { x: 2, y: 2 } });
  await sentence.evaluate((paragraph) => {
    const [first, last] = [...paragraph.querySelectorAll('a')].map((link) => link.firstChild as Text);
    getSelection()!.setBaseAndExtent(first!, 0, last!, last!.length);
  });
  await chat.workbench.page.keyboard.press('ControlOrMeta+c');
  await expect.poll(clipboard).toBe(`Watering Service (${SERVICE}) uses Valve Controller (${VALVE})`);
  expect(await chat.frame.evaluate(() => String(getSelection()))).toBe(
    'Watering Service uses Valve Controller',
  );
});

test('a hover card goes when its name does', async () => {
  await chat.ask('Which?', `It is \`${VALVE}\`.`);
  const name = chat.answer.getByRole('link', { name: 'Valve Controller' });
  await name.hover();
  await expect(chat.frame.getByRole('tooltip')).toContainText('Application ·');
  // The palette is opened by keyboard, so the pointer stays where it is.
  await chat.workbench.palette('DrBot: New Chat');
  await expect(name).toBeHidden();
  await expect(chat.frame.getByRole('tooltip')).toBeHidden();
});

test('at 300 px a table and a diagram fit, tasks are drawn, and the diagram opens large', async () => {
  await chat.workbench.setSidebarWidth(300);
  await chat.ask(
    'Show me',
    `| Name | Id | Layer | Why it matters |\n|-|-|-|-|\n| Valve Controller | \`${VALVE}\` | application | It opens each valve for as long as the plan allows |\n\n` +
      '- [x] Read the model\n- [ ] Mend it\n\n' +
      '```mermaid\nflowchart LR\n  A[Sensor Gateway] --> B[Watering Service] --> C[Valve Controller] --> D[Shed Server]\n```',
  );
  await expect(chat.answer.getByRole('columnheader')).toHaveText(['Name', 'Layer', 'Why it matters']);
  expect((await chat.answer.getByRole('cell').last().boundingBox())?.width).toBeGreaterThan(200);
  await expect(chat.answer.getByRole('checkbox', { checked: true, disabled: true })).toHaveCount(1);
  await expect(chat.answer.getByRole('listitem')).toHaveText(['Read the model', 'Mend it']);
  const diagram = chat.answer.getByRole('button', { name: 'A diagram' });
  await expect(diagram).toBeVisible();
  for (const part of [diagram, chat.answer.locator('.table')]) {
    expect(await part.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  }
  const picture = await diagram.getByRole('img').boundingBox();
  expect(picture?.height, 'laid out from top to bottom').toBeGreaterThan(picture?.width ?? Infinity);
  expect(await violations(chat)).toEqual([]);

  await diagram.press('Enter');
  const large = await chat.workbench.webviewFrame('DrBot Chat Diagram');
  const width = async () => (await large.getByRole('img').boundingBox())?.width ?? 0;
  await expect.poll(width).toBeGreaterThan(600);
  const fitted = await width();
  await chat.workbench.page.keyboard.press('+');
  await expect.poll(width).toBeCloseTo(fitted * 1.25, -1);
  await chat.workbench.page.keyboard.press('0');
  await expect.poll(width).toBe(fitted);
  expect(await accessibilityFaults(large)).toEqual([]);
});

test('the tab and the sidebar share the draft, the stream and the approvals', async () => {
  await chat.box.fill('Make a');
  await chat.attach('Shed Server');
  const typed = await chat.box.inputValue();
  const tab = await openTab();
  await expect(boxIn(tab)).toHaveValue(typed);
  await expect(boxIn(tab)).toBeFocused();
  await expect(tab.locator('.composer .chip:not(.offered)')).toHaveText(['Shed Server']);
  await boxIn(tab).fill('Make a file');
  await expect(chat.box).toHaveValue('Make a file');

  const { until, open } = gate();
  chat.reply([toolUse('Bash', { command: 'touch made.txt' })], {
    blocks: [text(`Made for \`${VALVE}\` today.`)],
    holdAfterDeltas: 1,
    until,
  });
  await boxIn(tab).press('Enter');
  await expect(chat.box).toHaveValue('');
  await expect(chat.button('Allow')).toBeVisible();
  await tab.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect(chat.button('Allow')).toBeHidden();
  await expect(chat.answer).toHaveText('Made');
  await expect(tab.locator('.answer')).toHaveText('Made');
  expect((await tab.locator('.answer').boundingBox())?.width).toBeLessThan(760);

  await boxIn(tab).fill('half a thought');
  await chat.workbench.palette('View: Close All Editors');
  await chat.turn(async () => open());
  await expect(chat.answer).toHaveText('Made for Valve Controller today.');
  await expect(chat.box).toHaveValue('half a thought');
});

test('commands go to the tab that is in view, files open beside it, and it survives a reload', async () => {
  const { workbench } = chat;
  const sidebar = workbench.page.locator('.part.sidebar');
  let tab = await openTab();
  await workbench.palette('View: Close Primary Side Bar');
  chat.reply(`It is \`${VALVE}\`.`);
  await workbench.palette('DrBot: Ask a Question…');
  await workbench.page.getByPlaceholder('What breaks if I change…?').fill('Which one?');
  await workbench.page.keyboard.press('Enter');
  await tab.locator('.turn-end').waitFor();
  await expect(sidebar).toBeHidden();
  await boxIn(tab).fill('half a thought');
  await tab.locator('.answer').getByRole('link', { name: 'Valve Controller' }).click();
  await expect(editorTab('application_component.yaml')).toBeVisible();
  await expect(editorTab('DrBot Chat')).toHaveClass(/\bactive\b/);

  await workbench.reload();
  tab = await findTab();
  await expect(tab.locator('.answer')).toHaveText('It is Valve Controller.');
  await expect(boxIn(tab)).toHaveValue('half a thought');
  await workbench.palette('DrBot: New Chat');
  await expect(tab.locator('.welcome')).toBeVisible();
  await expect(sidebar).toBeHidden();

  chat.reply([toolUse('Bash', { command: 'touch made.txt' })], 'Made.');
  await boxIn(tab).press('Enter');
  await tab.getByRole('button', { name: 'Allow', exact: true }).waitFor();
  await workbench.palette('View: Close All Editors');
  const toast = workbench.page.locator('.notification-toast', { hasText: 'waiting for your approval' });
  await toast.getByRole('button', { name: 'Show' }).click();
  await chat.findFrame();
  await expect(chat.box).toHaveValue('');
  await chat.turn(() => chat.button('Allow').click());
});
