// Every part of the chat in each kind of theme. The pictures go to out/screenshots, for a person to look at.
import { expect, test } from '@playwright/test';
import { repositoryFile } from '../../support/pinnedAgents';
import { gate, httpError, text, thinking, toolUse } from '../../support/scriptedApi';
import { chatBench, SERVICE, VALVE } from './chatBench';
import { lookAt, violations } from './lookAt';

const chat = chatBench(() => ({
  viewport: { width: 1280, height: 1180 },
  settings: { 'window.title': 'Allotment Irrigation' },
}));

const ANSWER = `Five elements depend on \`${VALVE}\` directly. The one that matters most is the service that calls it:

\`${SERVICE}\` --uses--> \`${VALVE}\`

| Also affected | Layer |
|---|---|
| \`motivation.requirement.valves-fail-shut\` | motivation |
| \`apm.alert.valve-stuck-open\` | apm |

The time limit is set in src/watering/valveController.ts:5, so keep it there.`;

const RICH = `It is watched by \`apm.alert.valve-stuck\`:

\`\`\`ts
// Never open without a limit.
await valves.open(plot, { seconds: 90 });
\`\`\`

\`\`\`mermaid
flowchart TD
  S[Watering Service] -->|uses| V[Valve Controller]
\`\`\``;

test.beforeEach(async () => {
  const modelHeader = chat.workbench.page.locator('.part.sidebar .pane-header[aria-label^="Model"]');
  if ((await modelHeader.getAttribute('aria-expanded')) === 'true') await modelHeader.press('Enter');
});

test('the welcome', async () => {
  await chat.frame.getByRole('combobox', { name: 'Language model' }).waitFor();
  await lookAt(chat, 'welcome');
});

test('answers', async () => {
  await chat.ask(
    'What breaks if I change the valve controller?',
    [thinking('The impact query answers this.'), toolUse('mcp__dr__impact', { id: VALVE })],
    ANSWER,
  );
  await chat.workbench.setSidebarWidth(420);
  await chat.workbench.palette('DrBot: Show Impact…');
  await chat.workbench.pick('Valve Controller');
  await (await chat.workbench.webviewFrame('DrBot Diagram')).locator('.item.middle').waitFor();
  await chat.workbench.page.setViewportSize({ width: 1500, height: 760 });
  await chat.log.getByRole('link', { name: 'Valve Stuck Open' }).click({ trial: true });
  await chat.box.click();
  await chat.workbench.page.screenshot({ path: repositoryFile('out/screenshots/workbench.png') });
  await chat.workbench.page.setViewportSize({ width: 1280, height: 1180 });
  await chat.ask('How is it watched?', RICH);
  await expect(chat.log.locator('.diagram img')).toBeVisible();
  await lookAt(chat, 'answers');
});

test('results, approvals and the composer', async () => {
  await chat.type('/impact Valve Controller --depth 1');
  await expect(chat.button('Show diagram')).toBeVisible();
  const options = [
    { label: 'Sensors', description: 'Readings and alerts' },
    { label: 'Valves', description: 'Watering' },
  ];
  const questions = [{ question: 'Which part?', header: 'Part', multiSelect: false, options }];
  chat.reply(
    [toolUse('AskUserQuestion', { questions })],
    [text('I will stage it.'), toolUse('Bash', { command: 'dr add apm alert "Frost Warning"' })],
  );
  await chat.type('Add an alert for frost');
  await chat.frame.getByRole('radio', { name: /Sensors/ }).check();
  expect(await violations(chat)).toEqual([]);
  await chat.workbench.page
    .locator('.part.sidebar')
    .screenshot({ path: repositoryFile('out/screenshots/form.png') });
  await chat.button('Answer').click();
  await expect(chat.button('Allow')).toBeVisible();
  await chat.type('And then check the model');
  await chat.box.pressSequentially('@shed');
  await chat.frame.getByRole('option', { name: /Shed Server/ }).waitFor();
  expect(await violations(chat)).toEqual([]);
  await chat.workbench.page
    .locator('.part.sidebar')
    .screenshot({ path: repositoryFile('out/screenshots/completions.png') });
  await chat.box.press('Enter');
  await lookAt(chat, 'approval');
});

test('a queue that waits after a failure, and the help', async () => {
  const { until, open } = gate();
  chat.reply(() => until.then(() => httpError(400, 'invalid_request_error', 'The request was refused.')));
  await chat.type('What opens the valves?');
  await chat.attach('Shed Server');
  await chat.type('And where does that run?');
  await chat.type('Then check the model');
  await expect(chat.log.locator('.queued')).toHaveCount(2);
  open();
  await expect(chat.button('Send anyway')).toBeVisible();
  await chat.type('/help');
  await expect(chat.frame.getByRole('group', { name: 'Help' })).toBeVisible();
  await lookAt(chat, 'queue');
});
