import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { catalogue } from '../../src/queries/catalogue';
import { sampleSubject } from '../support/sampleSubject';
import { APPLICATION_FILE, GOAL, HOSTILE, PLANNER, PLANNER_UUID } from '../support/workspaces';
import {
  activeTab,
  command,
  cursor,
  eventually,
  extension,
  harbour,
  sample,
  tool,
  uriOf,
  withUnsaved,
} from './editor';

const planner = { root: harbour, id: PLANNER };

describe('commands', () => {
  afterEach(() => command('workbench.action.closeAllEditors'));

  it('are all registered', async () => {
    const declared: { command: string }[] = extension()?.packageJSON.contributes.commands;
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });

  it('go to a definition and to a source', async () => {
    await command('drbot.goToDefinition', { root: harbour, id: PLANNER_UUID });
    await eventually(() =>
      assert.deepEqual(cursor(), { file: uriOf(harbour, APPLICATION_FILE).fsPath, text: `${PLANNER}:` }),
    );
    await command('drbot.goToSource', planner);
    await eventually(() => assert.equal(cursor().text, 'export class BerthPlanner {'));
  });

  it('go to a source in unsaved text', () =>
    withUnsaved(harbour, 'src/план.ts', '// class BerthPlanner\n\n\n', async () => {
      await command('drbot.goToSource', planner);
      await eventually(() => assert.equal(cursor().text, 'export class BerthPlanner {'));
    }));

  it('draw an impact, a trace and a path in one tab, from ids or names', async () => {
    const views = [
      [planner, 'Impact: Berth Planner'],
      [{ root: harbour, id: 'Tide Table', mode: 'trace', depth: 'all' }, 'Trace: Tide Table'],
      [{ root: harbour, id: GOAL, mode: 'path', to: HOSTILE }, 'Path: Safe Berthing'],
    ] as const;
    for (const [argument, title] of views) {
      await command('drbot.showImpact', argument);
      await eventually(() => assert.equal(activeTab()?.label, title));
    }
    assert.equal(vscode.window.tabGroups.activeTabGroup.tabs.length, 1);
  });

  it('read no model but those found in the workspace', async () => {
    await command('drbot.goToDefinition', { root: `${harbour}/..`, id: PLANNER });
    assert.equal(activeTab(), undefined);
  });

  it('open a changeset in the diff editor', async () => {
    await command('drbot.openChangeset', { root: harbour, id: 'night' });
    await eventually(() => assert.equal(activeTab()?.label, 'Night Watch (changeset)'));
    const { original, modified } = activeTab()?.input as vscode.TabInputTextDiff;
    assert.match(
      (await vscode.workspace.openTextDocument(original)).getText(),
      /description: About Berth Planner/,
    );
    assert.match(
      (await vscode.workspace.openTextDocument(modified)).getText(),
      /description: Plans by night/,
    );
  });
});

describe('language-model tools', () => {
  it('are the catalogue', () => {
    const tools = vscode.lm.tools.filter(({ name }) => name.startsWith('drbot_'));
    assert.deepEqual(
      tools.map(({ name, inputSchema }) => [name, inputSchema]),
      catalogue.map(({ name, jsonSchema }) => [`drbot_${name}`, jsonSchema]),
    );
  });

  it('say when the code index is turned off, and use it again once it is on', async () => {
    const turn = (value?: boolean) =>
      vscode.workspace.getConfiguration('drbot').update('codeIndex', value, true);
    await turn(false);
    assert.match(await tool('drift').catch(String), /code index is turned off/);
    await turn(undefined);
    await eventually(async () => assert.doesNotMatch(await tool('drift'), /code index/));
  });

  it('answer from the model of the active file, until one is selected', async () => {
    const { modelName, source } = sampleSubject(sample);
    await vscode.window.showTextDocument(uriOf(sample, source));
    await eventually(async () => assert.ok((await tool('overview')).includes(modelName)));
    await vscode.window.showTextDocument(uriOf(harbour, 'NOTES.md'));
    await eventually(async () =>
      assert.match(await tool('impact', { id: PLANNER }), /book-berth --uses--> /),
    );

    await command('drbot.selectModel', harbour);
    await vscode.window.showTextDocument(uriOf(sample, source));
    assert.match(await tool('overview'), /Harbour/);
  });
});
