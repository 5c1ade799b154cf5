// From a proposal to the files and back, and from no model to a first one.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type Locator } from '@playwright/test';
import { CLAUDE_ACP, node22 } from '../../support/pinnedAgents';
import { git } from '../../support/scratchFiles';
import { toolUse } from '../../support/scriptedApi';
import { chatBench, VALVE } from './chatBench';
import { lookAt } from './lookAt';

const MODEL = 'documentation-robotics';
const COMPONENTS = `${MODEL}/model/05_application/application_component.yaml`;
const chat = chatBench(({ folder }) => {
  rmSync(path.join(folder, MODEL, 'changesets/.active'));
  return {
    viewport: { width: 1280, height: 1180 },
    settings: { 'drbot.acpAgents': { Adapter: { command: node22(), args: [CLAUDE_ACP] } } },
  };
});

const inFolder = (file: string) => path.join(chat.folder, file);
const components = () => readFileSync(inFolder(COMPONENTS), 'utf8');
const card = () => chat.log.locator('.card.proposal').last();
const proposing = (...operations: unknown[]) => [toolUse('mcp__dr__propose', { operations })];

async function proposeCorrectApplyAndUndo(): Promise<void> {
  const before = components();
  const gauge = { op: 'add', layer: 'application', type: 'applicationcomponent', name: 'Rain Gauge' };
  const link = { op: 'link', source: 'Rain Gauge', predicate: 'uses', target: VALVE };
  const update = {
    op: 'update',
    id: VALVE,
    description: 'Opens and shuts each valve.',
    reason: 'It also shuts them: see src/watering/valveController.ts:3 and src/shut.ts:9.',
  };
  const sources = [{ file: 'src/weather/forecastClient.ts' }];
  await chat.ask(
    'Add a rain gauge.',
    proposing({ ...gauge, sources: [{ file: 'src/rain.ts' }] }),
    proposing({ ...gauge, sources, reason: 'Rain that has fallen is not forecast.' }, link, update),
    'I have proposed it.',
  );
  expect(JSON.stringify(chat.request.body.messages)).toContain('src/rain.ts does not exist');
  await expect(chat.log.locator('.card.proposal')).toHaveCount(1);
  await expect(card()).toContainText("Apply edits the model's files");
  await expect(card()).toContainText('out of date');
  await expect(card().locator('.reason').getByRole('link')).toHaveText(/valveController\.ts:3/);
  await expect(card().locator('.reason .missing')).toContainText('src/shut.ts:9');

  await card()
    .getByRole('checkbox', { name: /^Add Rain Gauge/ })
    .click();
  await expect(card().getByRole('checkbox', { name: /^Link/ })).not.toBeChecked();
  await chat.button('Show diff').click();
  await expect(chat.workbench.page.locator('.multiDiffEditor')).toContainText('shuts each valve');
  await expect(chat.workbench.page.locator('.part.statusbar')).toContainText('Allotment Irrigation');
  expect(components()).toBe(before);

  await chat.button('Apply 1 change').click();
  await expect(card()).toContainText('Applied 1 of 3 changes.');
  expect(components()).toContain('Opens and shuts each valve.');
  expect(components()).not.toContain('Rain Gauge');

  await chat.workbench.reload();
  await chat.findFrame();
  await expect(chat.workbench.page.locator('.multiDiffEditor')).toContainText('This preview has lapsed');
  await chat.button('Undo').click();
  await expect(card()).toContainText('Undone.');
  expect(components()).toBe(before);
}

test('a proposal from Claude Code is refused, corrected, partly applied and undone', async () => {
  await proposeCorrectApplyAndUndo();
  await lookAt(chat, 'proposal');
});

/** The page ignores an Enter that follows another at once, unless some other key comes between. */
async function press(control: Locator): Promise<void> {
  await control.press('Shift');
  await control.press('Enter');
}

test('a quick fix proposes the repair of a moved source', async () => {
  const { workbench } = chat;
  renameSync(inFolder('src/watering/valveController.ts'), inFolder('src/valveController.ts'));
  const editor = await workbench.openFile(COMPONENTS);
  await workbench.placeCursor(editor, 'src/watering/valveController.ts');
  await expect(editor.locator('.squiggly-info').first()).toBeVisible();
  await workbench.palette('Quick Fix...');
  await expect(workbench.page.locator('.action-widget').first()).toContainText(
    /Point at src\/valveController\.ts.*Sync Model with Code/,
  );
  await workbench.page.keyboard.press('Enter');
  await expect(card()).toContainText('Folder: src/watering/ → src/');
  await card().getByRole('link', { name: 'Valve Controller' }).click();
  await expect(card().getByRole('checkbox')).toBeChecked();
  await chat.button('Show on map').click();
  const map = await workbench.webviewFrame('DrBot System Map');
  await expect(map.getByRole('button', { name: /^Application,/ })).toHaveAccessibleName(/1 updated/);
  await chat.button('Apply 1 change').click();
  await expect(card()).toContainText('Applied 1 change.');
  expect(components()).toContain('file: src/valveController.ts');
  await expect(chat.button('Undo')).toBeFocused();
  await press(chat.button('Undo'));
  await expect(chat.button('Apply 1 change')).toBeFocused();
  await press(chat.button('Discard'));
  await expect(chat.log.locator('.proposal > summary').last()).toBeFocused();
  await press(chat.log.locator('.proposal > summary').last());
  await press(chat.button('Reopen'));
  await expect(chat.button('Apply 1 change')).toBeFocused();
});

test('Go to Source follows a file that git shows has moved', async () => {
  const { workbench } = chat;
  git(chat.folder, 'init', '-q');
  git(chat.folder, 'add', '.');
  git(chat.folder, 'commit', '-qm', 'Start');
  renameSync(inFolder('src/watering/valveController.ts'), inFolder('src/watering/valves.ts'));
  const editor = await workbench.openFile(COMPONENTS);
  await workbench.placeCursor(editor, 'src/watering/valveController.ts');
  await workbench.editorMenu(editor, 'Go to Source');
  await expect(workbench.page.locator('.tab.active')).toContainText('valves.ts');
  await workbench.page.getByRole('button', { name: 'Sync Model with Code' }).click();
  await expect(card()).toContainText('File: valveController.ts → valves.ts');

  writeFileSync(
    inFolder(COMPONENTS),
    components().replace('src/watering/valveController.ts', 'src/ui/router.ts'),
  );
  await card()
    .getByRole('button', { name: /^Apply/ })
    .click();
  await expect(card().getByRole('alert')).toContainText('have been unticked: Update Valve Controller');
  await chat.button('Sync again').click();
  await expect(chat.log.locator('.proposal > summary')).toContainText('Replaced');
});

test('a folder with no model is mapped, and then asked about', async () => {
  rmSync(inFolder(MODEL), { recursive: true });
  await chat.button('Map This Repository').click();
  await expect(card()).toContainText('Apply creates the model');
  expect(existsSync(inFolder(MODEL))).toBe(false);
  await expect(card().locator('.card-head')).toContainText(/\d+ changes/);
  await expect(card().locator('label').getByRole('link')).toHaveCount(0);
  await card()
    .getByRole('button', { name: /^Show \d+ more$/ })
    .click();
  const evidence = card().locator('.reason').getByRole('link').first();
  const [file, line] = (await evidence.innerText()).split(':');
  await evidence.click();
  await expect(chat.workbench.page.locator('.tab.active')).toContainText(path.basename(file));
  await expect(chat.workbench.page.locator('.part.statusbar')).toContainText(`Ln ${line},`);
  await card()
    .getByRole('button', { name: /^Apply \d+ changes$/ })
    .click();
  await expect(card()).toContainText(/Applied \d+ changes/);

  chat.reply([toolUse('mcp__dr__list', { layer: 'application' })], 'The motivation layer comes next.');
  await chat.turn(() => chat.button('Deepen with DrBot').click());
  expect(JSON.stringify(chat.request.body.messages)).toContain('application.applicationcomponent.watering');
  await expect(chat.answer).toHaveText('The motivation layer comes next.');
});

test('a proposal from the ACP adapter is refused, corrected, partly applied and undone', async () => {
  await chat.workbench.palette('DrBot: Select Agent…');
  await chat.workbench.pick('Adapter');
  await chat.newChat();
  await proposeCorrectApplyAndUndo();
  await expect(chat.frame.locator('.composer')).toContainText('Adapter');
});
