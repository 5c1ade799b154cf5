import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import {
  APPLICATION_FILE,
  edit,
  GOAL,
  LINKS_FILE,
  MARKER_FILE,
  MODEL,
  PLANNER,
  write,
} from '../support/workspaces';
import { command, eventually, harbour, hoverAt, lensesIn, problemsIn } from './editor';

const summary = (file: string) =>
  problemsIn(harbour, file).map(({ code, range }) => `${range.start.line}: ${code}`);

describe('without a reload', () => {
  before(() => command('workbench.action.closeAllEditors'));

  it('a new rule has its problems, until its folder is removed', async () => {
    const codes = () => problemsIn(harbour, APPLICATION_FILE).map(({ code }) => code);
    write(harbour, '.drbot/rules/planner.sql', `SELECT '${PLANNER}'`);
    await eventually(() => assert.deepEqual(codes(), ['rule']));
    rmSync(path.join(harbour, '.drbot'), { recursive: true });
    await eventually(() => assert.deepEqual(codes(), []));
  });

  it('an edit reaches hovers and lenses', async () => {
    const undo = edit(harbour, APPLICATION_FILE, 'name: Berth Planner', 'name: Quay Master');
    await eventually(async () =>
      assert.match(await hoverAt(harbour, 'NOTES.md', PLANNER), /\*\*Quay Master/),
    );
    assert.ok((await lensesIn(harbour, 'src/план.ts')).includes('3: Quay Master'));
    undo();
  });

  it('an activated changeset reaches hovers and lenses', async () => {
    write(harbour, MARKER_FILE, 'night');
    await eventually(async () =>
      assert.match(await hoverAt(harbour, 'NOTES.md', PLANNER), /staged\\: updated[^]*Plans by night/),
    );
    assert.equal((await lensesIn(harbour, 'src/roster.ts'))[0], '0: Pilot Roster (staged: added)');
    write(harbour, MARKER_FILE, '');
    await eventually(async () => assert.deepEqual(await lensesIn(harbour, 'src/roster.ts'), []));
  });

  it('a dangling link is a problem on its row, until it is mended', async () => {
    const undo = edit(harbour, LINKS_FILE, 'source: api.operation.book-berth', 'source: api.operation.gone');
    await eventually(() => assert.deepEqual(summary(LINKS_FILE), ['3: dangling-link']));
    undo();
    await eventually(() => assert.deepEqual(summary(LINKS_FILE), []));
  });

  it('a link that an activated changeset leaves dangling is a problem', async () => {
    const changes = 'documentation-robotics/changesets/night/changes.yaml';
    const undo = edit(harbour, changes, /(type: delete\s+elementId: )\S+/, `$1${GOAL}`);
    write(harbour, MARKER_FILE, 'night');
    await eventually(() => assert.deepEqual(summary(LINKS_FILE), ['0: dangling-link']));
    write(harbour, MARKER_FILE, '');
    undo();
    await eventually(() => assert.deepEqual(summary(LINKS_FILE), []));
  });

  it('a source file that moves is a problem where it is named', async () => {
    const [from, to] = [path.join(harbour, 'src/gate.ts'), path.join(harbour, 'gate.ts')];
    const file = `${MODEL}/04_security/elements.yaml`;
    renameSync(from, to);
    await eventually(() => assert.deepEqual(summary(file), ['8: missing-source']));
    renameSync(to, from);
    await eventually(() => assert.deepEqual(summary(file), []));
  });

  it('a source in a hidden folder is a problem only while it is gone', async () => {
    const file = `${MODEL}/04_security/elements.yaml`;
    const undo = edit(harbour, file, 'src/gate.ts', '.github/workflows/gate.yml');
    await eventually(() => assert.deepEqual(summary(file), ['8: missing-source']));
    // The checks that follow the edit of the model would by themselves notice the first round.
    for (let round = 0; round < 3; round++) {
      write(harbour, '.github/workflows/gate.yml', 'name: Gate\n');
      await eventually(() => assert.deepEqual(summary(file), []));
      rmSync(path.join(harbour, '.github'), { recursive: true });
      await eventually(() => assert.deepEqual(summary(file), ['8: missing-source']));
    }
    undo();
    await eventually(() => assert.deepEqual(summary(file), []));
  });

  it('a symbol that an edit to the code removes is a problem, until it is back', async () => {
    const codes = () => problemsIn(harbour, APPLICATION_FILE).map(({ code }) => code);
    const undo = edit(harbour, 'src/план.ts', 'class BerthPlanner', 'class Quay');
    await eventually(() => assert.deepEqual(codes(), ['missing-symbol']));
    undo();
    await eventually(() => assert.deepEqual(codes(), []));
  });

  it('a broken file is an error, and the rest of the model still answers', async () => {
    const file = `${MODEL}/02_business/broken.yaml`;
    write(harbour, file, 'a:\n  name: [unclosed\n');
    await eventually(() =>
      assert.equal(problemsIn(harbour, file)[0]?.severity, vscode.DiagnosticSeverity.Error),
    );
    assert.match(await hoverAt(harbour, 'NOTES.md', PLANNER), /Berth Planner/);
  });

  it('150 findings of one kind make 20 problems and a count, until their file is opened', async () => {
    edit(harbour, LINKS_FILE, /message-bus/g, 'gone');
    await eventually(() => assert.equal(summary(LINKS_FILE).length, 21));
    assert.ok(problemsIn(harbour, LINKS_FILE).some(({ message }) => message.startsWith('130 more')));
    await vscode.window.showTextDocument(vscode.Uri.file(path.join(harbour, LINKS_FILE)));
    await eventually(() => assert.equal(summary(LINKS_FILE).length, 150));
  });
});
