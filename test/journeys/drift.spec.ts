// The editor where the model meets the code, and where either is not as it was saved.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { stringify } from 'yaml';
import { sampleSubject } from '../support/sampleSubject';
import {
  APPLICATION_FILE,
  MARKER_FILE,
  MODEL,
  PLANNER,
  twoModelWorkspace,
  write,
} from '../support/workspaces';
import { ASK, sharedWorkbench } from './screen';
import { unfold } from './unfold';

const shared = sharedWorkbench(twoModelWorkspace, {
  viewport: { width: 1280, height: 1000 },
});

const CRANE_CODE = `export class Crane {
  lift() {
    return 'lifting';
  }

  rest() {
    return 'resting';
  }
}
`;

/**
 * Writes the code to `file`, and for each name an element that points at that symbol. Returns the file's editor.
 * Give each test its own file: a reopened tab can be scrolled past its first lens, which is then not redrawn.
 */
async function openCrane(file: string, symbols: Record<string, string>) {
  const { workbench, workspace } = shared;
  const elements = Object.entries(symbols).map(([name, symbol], index) => [
    `crane-${index}`,
    {
      id: `application.function.crane-${index}`,
      name,
      source_reference: { locations: [{ file, symbol }] },
    },
  ]);
  write(workspace.harbour, file, CRANE_CODE);
  write(workspace.harbour, `${MODEL}/05_application/crane.yaml`, stringify(Object.fromEntries(elements)));
  const editor = await workbench.openFile(`harbour/${file}`);
  await expect(editor.locator('.codelens-decoration').first()).toContainText(Object.keys(symbols)[0]);
  return editor;
}

async function openDefinitions() {
  const editor = await shared.workbench.openFile(`harbour/${APPLICATION_FILE}`);
  await expect(shared.screen.statusBar).toContainText('Harbour');
  return editor;
}

test('a lens is on each symbol, and Ask takes the method around the cursor, or else its class', async () => {
  const { workbench, screen } = shared;
  const code = await openCrane('src/crane.ts', { 'Quay Crane': 'Crane', 'Lift Cargo': 'Crane.lift' });
  await expect(code.locator('.codelens-decoration')).toHaveText([/Quay Crane/, /Lift Cargo/]);
  await workbench.placeCursor(code, 'export');
  await workbench.page.keyboard.insertText('\n\n\n\n');

  await workbench.placeCursor(code, 'lifting');
  await workbench.editorMenu(code, ASK);
  await screen.expectAttached('Lift Cargo', /crane\.ts/);
  await workbench.placeCursor(code, 'resting');
  await workbench.editorMenu(code, ASK);
  await screen.expectAttached('Quay Crane', /crane\.ts/);
});

test('where many elements share a symbol, Ask names those that it leaves out, and offers them', async () => {
  const { workbench, screen } = shared;
  const names = ['One', 'Two', 'Three', 'Four', 'Five', 'Six', 'Seven'];
  const code = await openCrane('src/gantry.ts', Object.fromEntries(names.map((name) => [name, 'Crane'])));
  await workbench.placeCursor(code, 'lifting');
  await workbench.editorMenu(code, ASK);
  const notice = workbench.page.locator('.notification-toast', { hasText: '5 of the 7 elements' });
  await expect(notice).toContainText('Left out: Six, Seven');
  await notice.getByRole('button', { name: 'Attach More…' }).click();
  await workbench.pick('Seven');
  await workbench.quickInput.press('Enter');
  await screen.expectAttached(...names.slice(0, 5), /gantry\.ts/, 'Seven');
});

test('in a definition with unsaved lines above it, the menu acts on the element on screen', async () => {
  const { workbench, screen } = shared;
  const definitions = await openDefinitions();
  await workbench.placeCursor(definitions, PLANNER);
  await workbench.page.keyboard.insertText('\n'.repeat(10));
  await workbench.placeCursor(definitions, 'About Berth Planner');
  await workbench.editorMenu(definitions, ASK);
  await screen.expectAttached('Berth Planner');
  await workbench.editorMenu(definitions, 'Go to Source');
  await expect(screen.activeTab()).toContainText('план.ts');
});

test('an element that the active changeset deletes can be asked about and traced', async () => {
  const { workbench, screen, workspace } = shared;
  const definitions = await openDefinitions();
  write(workspace.harbour, MARKER_FILE, 'night');
  await expect(screen.statusBar).toContainText('Night Watch');
  await workbench.placeCursor(definitions, 'About Tide Table');
  await workbench.editorMenu(definitions, ASK);
  await screen.expectAttached(/Tide Table/);
  await workbench.palette('DrBot: Trace Element…');
  await workbench.pick('Tide Table');
  const result = (await screen.transcript()).getByRole('group', { name: /^Result/ }).last();
  await expect(result).toContainText('deleted');
  await expect(result).not.toContainText('Repeat with');
});

test('drift shows wherever the element does, and clears when the file is restored', async () => {
  const { workbench, screen, workspace } = shared;
  const file = 'src/план.ts';
  const saved = readFileSync(path.join(workspace.harbour, file), 'utf8');
  const definitions = await openDefinitions();
  const squiggles = definitions.locator('.squiggly-info');
  const showDrift = async () => {
    const results = (await screen.transcript()).getByRole('group', { name: /^Result/ });
    const before = await results.count();
    await workbench.palette('DrBot: Show Drift');
    await expect(results).toHaveCount(before + 1);
    return results.last();
  };
  const planner = async () => {
    await screen.showModelView();
    await screen.expand('Application', 'applicationservice');
    return screen.row('Berth Planner');
  };

  const row = await planner();
  await expect(row).not.toContainText('gone');
  write(workspace.harbour, file, 'export const other = 1;\n');
  await expect(row).toContainText('source symbol gone');
  await expect(squiggles).toHaveCount(1);
  rmSync(path.join(workspace.harbour, file));
  await expect(row).toContainText('source file gone');
  await workbench.palette('DrBot: Open Chat');
  const drifted = await showDrift();
  await expect(await unfold(drifted, 'Source files that are gone')).toContainText('Berth Planner');

  await planner();
  write(workspace.harbour, file, saved);
  await expect(row).not.toContainText('gone');
  await expect(squiggles).toHaveCount(0);
  await workbench.palette('DrBot: Open Chat');
  const restored = await showDrift();
  await expect(restored).toContainText('Symbols that are gone');
  await expect(restored).not.toContainText('Source files that are gone');
});

test("a setting that hides the workspace's own model says so, and Select Model lists both", async () => {
  const { workbench, screen, workspace } = shared;
  const { modelName } = sampleSubject(workspace.sample);
  await openDefinitions();
  write(workspace.folder, '.vscode/settings.json', '{ "drbot.modelPath": "garden" }');
  const notice = workbench.page.locator('.notification-toast', { hasText: 'drbot.modelPath hides' });
  await expect(notice).toContainText('harbour');
  await expect(screen.statusBar).toContainText(modelName);
  await notice.getByRole('button', { name: 'Select Model…' }).click();
  await expect(workbench.page.locator('.quick-input-list .monaco-list-row')).toContainText([
    modelName,
    'own model',
  ]);
  await workbench.pick('harbour');
  await expect(screen.statusBar).toContainText('Harbour');
  await workbench.palette('DrBot: Select Model…');
  await workbench.pick('Follow the active file');
  await expect(screen.statusBar).toContainText(modelName);
});
