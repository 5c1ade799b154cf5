import { expect, test } from '@playwright/test';
import { sampleSubject } from '../support/sampleSubject';
import {
  APPLICATION_FILE,
  edit,
  git,
  GOAL,
  MARKER_FILE,
  PLANNER,
  twoModelWorkspace,
  write,
} from '../support/workspaces';
import { ASK, sharedWorkbench } from './screen';
import { unfold } from './unfold';

const shared = sharedWorkbench(twoModelWorkspace, {
  lean: false,
  settings: {
    'git.enabled': true,
    'explorer.autoReveal': false,
    'explorer.compactFolders': false,
    // A tab's tooltip, under a pointer that rests there, would cover an editor's first line.
    'workbench.hover.delay': 600_000,
  },
  viewport: { width: 1280, height: 1100 },
});

const NOTES = 'harbour/NOTES.md';
const PLANNER_CODE = 'harbour/src/план.ts';

/** Makes Harbour the current model, and returns the editor of its notes. */
async function openNotes() {
  const notes = await shared.workbench.openFile(NOTES);
  await expect(shared.screen.statusBar).toContainText('Harbour');
  return notes;
}

test('Ask DrBot works on an id before the chat has been opened, and inside a definition', async () => {
  const { workbench, screen } = shared;
  const notes = await openNotes();
  await workbench.placeCursor(notes, 'berth-planner');
  await workbench.editorMenu(notes, ASK);
  await screen.expectAttached('Berth Planner');
  const definitions = await workbench.openFile(`harbour/${APPLICATION_FILE}`);
  await workbench.placeCursor(definitions, 'About Tide Table');
  await workbench.editorMenu(definitions, ASK);
  await screen.expectAttached('Tide Table');
});

test('the status bar names the model of the active file', async () => {
  const { workbench, screen, workspace } = shared;
  const { modelName, source } = sampleSubject(workspace.sample);
  await workbench.openFile(`garden/${source}`);
  await expect(screen.statusBar).toContainText(modelName);
  await workbench.openFile(NOTES);
  await expect(screen.statusBar).toContainText('Harbour');
});

test('a hover shows model text as text, and its actions work', async () => {
  const { workbench, screen } = shared;
  const notes = await openNotes();
  const hover = await screen.hoverAt(notes, 'threat.hostile');
  await expect(hover).toContainText('[run](command:workbench.action.quit) $(bug)');
  await expect(hover.locator('img, a:not([data-href^="command:drbot."])')).toHaveCount(0);
  await screen.hoverAt(notes, 'berth-planner');
  await expect(hover).toContainText('About Berth Planner');
  await hover.getByText('Safe Berthing').click();
  await expect(screen.line(workbench.editor('01_motivation/elements.yaml'), GOAL)).toBeVisible();
});

test('source code has a lens that opens the diagram, and can be asked about with its selection', async () => {
  const { workbench, screen } = shared;
  const code = await workbench.openFile(PLANNER_CODE);
  await workbench.selectText(code, 'free = berths');
  await workbench.editorMenu(code, ASK);
  await screen.expectAttached('Berth Planner', /план\.ts.*5/);
  await screen.runLens(code, 'class BerthPlanner', '2 dependents');
  await expect(screen.activeTab()).toHaveText('Impact: Berth Planner');
});

test('the menu item is only where it can act, in the editor and the Explorer', async () => {
  const { workbench, screen } = shared;
  const plain = await workbench.openFile('plain.txt');
  expect(await screen.editorMenuOf(plain)).not.toContain(ASK);

  await workbench.palette('View: Show Explorer');
  await screen.expand('harbour', 'src', 'tides', 'moon');
  await expect.poll(() => screen.menuOf(screen.row('phase.ts'))).toContain(ASK);
  expect(await screen.menuOf(screen.row('roster.ts'))).not.toContain(ASK);
  expect(await screen.menuOf(screen.row('gate.ts'))).toContain(ASK);
  await workbench.contextMenu(screen.row('tides'), ASK);
  await screen.expectAttached('Tide Table', /tides/);
});

test('the Model view lists layers, types and elements, and each menu item acts', async () => {
  const { workbench, screen } = shared;
  await openNotes();
  await screen.showModelView();
  await expect(screen.row('UX')).toContainText('150');
  await screen.expand('Application', 'applicationcomponent', 'applicationservice');
  const planner = screen.row('Berth Planner');
  await workbench.contextMenu(planner, 'Go to Source');
  await expect(screen.activeTab()).toContainText('план.ts');
  await workbench.contextMenu(planner, 'Go to Definition');
  await expect(screen.activeTab()).toContainText('elements.yaml');
  await workbench.contextMenu(planner, 'Copy Id');
  await expect.poll(() => workbench.page.evaluate(() => navigator.clipboard.readText())).toBe(PLANNER);
  await workbench.contextMenu(screen.row('Tide Table'), 'Show Impact');
  await expect(screen.activeTab()).toHaveText('Impact: Tide Table');
  await workbench.contextMenu(planner, ASK);
  await screen.expectAttached('Berth Planner');
});

test('the view, the status bar and an open lens follow an edit and a changeset', async () => {
  const { workbench, screen, workspace } = shared;
  const lenses = (await workbench.openFile(PLANNER_CODE)).locator('.codelens-decoration').last();
  await expect(screen.statusBar).toContainText('Harbour');
  await screen.showModelView();
  await screen.expand('Application', 'applicationcomponent', 'applicationservice');
  const undo = edit(workspace.harbour, APPLICATION_FILE, 'name: Berth Planner', 'name: Quay Master');
  await expect(screen.row('Quay Master')).toBeVisible();
  await expect(lenses).toContainText('Quay Master');
  undo();

  write(workspace.harbour, MARKER_FILE, 'night');
  await expect(screen.statusBar).toContainText('Night Watch');
  await expect(screen.row('Application')).toContainText('2 · 3 staged');
  await expect(screen.row('Pilot Roster')).toContainText('added');
  await expect(screen.row('Tide Table')).toContainText('deleted');
  await expect(lenses).toContainText('staged: updated');
});

test('a changeset opens in the diff editor, and in the chat', async () => {
  const { workbench, screen, workspace } = shared;
  await openNotes();
  write(workspace.harbour, MARKER_FILE, 'night');
  await expect(screen.statusBar).toContainText('Night Watch');
  await screen.showModelView();
  await screen.expand('Changesets');
  await screen.row('Night Watch').click();
  await expect(workbench.page.locator('.monaco-diff-editor')).toContainText('Plans by night');
  await workbench.contextMenu(screen.row('Night Watch'), 'Review in Chat');
  await expect(await screen.transcript()).toContainText('Plans by night');
  write(workspace.harbour, MARKER_FILE, '');
  await expect(screen.statusBar).not.toContainText('Night Watch');
});

test('the palette goes to an element, traces one, and checks the model', async () => {
  const { workbench, screen } = shared;
  await openNotes();
  await workbench.palette('DrBot: Go to Element…');
  await workbench.pick('mesage bus', 'Message Bus');
  await expect(workbench.editor('06_technology/elements.yaml')).toBeVisible();

  await workbench.palette('DrBot: Trace Element…');
  await workbench.pick('Book Berth');
  const transcript = await screen.transcript();
  await expect(transcript).toContainText('Berth Planner uses it');
  await transcript.getByRole('button', { name: 'Show diagram' }).last().click();
  await expect(screen.activeTab()).toHaveText('Trace: Book Berth');

  await workbench.palette('DrBot: Check Model');
  await expect(transcript).toContainText('renamedSince is not defined in план.ts');
});

test('Review My Changes covers the working diff from Source Control, and then the branch', async () => {
  const { workbench, screen, workspace } = shared;
  await openNotes();
  write(workspace.harbour, 'src/план.ts', 'export class BerthPlanner {}\n');
  write(workspace.harbour, 'src/uncovered.ts', 'export {};\n');
  await workbench.palette('Source Control: Focus on Changes View');
  // A view's buttons show while it has the focus.
  await workbench.page.getByRole('button', { name: 'Review My Changes' }).press('Enter');
  const result = (await screen.transcript()).getByRole('group', { name: /^Result/ }).last();
  await expect(await unfold(result, 'Touched elements')).toContainText('Berth Planner');
  await expect(await unfold(result, 'Goals within reach')).toContainText('Safe Berthing');
  await expect(await unfold(result, 'Files that no element covers')).toContainText('uncovered.ts');

  git(workspace.folder, 'switch', '-c', 'feature');
  git(workspace.folder, 'add', '.');
  git(workspace.folder, 'commit', '-m', 'Change');
  await workbench.palette('DrBot: Review My Changes');
  await expect(result).toContainText('merge base with main');
  await expect(await unfold(result, 'Touched elements')).toContainText('Berth Planner');
});

test('Select Model… overrides the active file, until it is told to follow again', async () => {
  const { workbench, screen, workspace } = shared;
  const { modelName } = sampleSubject(workspace.sample);
  await openNotes();
  await screen.showModelView();
  await screen.statusBar.click();
  await workbench.pick(modelName);
  await workbench.openFile('harbour/src/gate.ts');
  await expect(screen.statusBar).toContainText(modelName);
  await expect(workbench.page.locator('.pane-header', { hasText: 'Model' })).toContainText(modelName);
  await workbench.palette('DrBot: Select Model…');
  await workbench.pick('Follow the active file');
  await expect(screen.statusBar).toContainText('Harbour');
});

test('Show Log shows the log', async () => {
  await openNotes();
  await shared.workbench.palette('DrBot: Show Log');
  await expect(shared.workbench.page.locator('.part.panel .monaco-editor[data-uri*="DrBot"]')).toContainText(
    '[info]',
  );
  await shared.workbench.palette('View: Toggle Panel Visibility');
});
