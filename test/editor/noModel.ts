import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { PLANNER, writeHarbour } from '../support/workspaces';
import { command, eventually, extension, folder, harbour, hoverAt, tool, uriOf } from './editor';

describe('in a workspace with no model', () => {
  it('DrBot does not start while files are opened and hovered over', async () => {
    await vscode.window.showTextDocument(uriOf(folder, 'plain.txt'));
    assert.equal(await hoverAt(folder, 'plain.txt', 'element'), '');
    assert.equal(extension()?.isActive, false);
  });

  it('once asked, it says where it looked', async () => {
    await command('drbot.showLog');
    assert.equal(extension()?.isActive, true);
    const answer = await tool('overview').catch((error: Error) => error.message);
    assert.match(answer, /No Documentation Robotics model was found\. DrBot looked in .*мои модели/);
  });

  it('it notices a model that appears, and one that vanishes', async () => {
    await eventually(async () => {
      // Again each time, as the editor gives no sign of when its file watcher is ready.
      if (!(await hoverAt(harbour, 'NOTES.md', PLANNER).catch(() => ''))) {
        rmSync(harbour, { recursive: true, force: true });
        writeHarbour(harbour);
        await new Promise((resolve) => setTimeout(resolve, 1500));
      }
      assert.match(await hoverAt(harbour, 'NOTES.md', PLANNER), /Berth Planner/);
    });
    rmSync(path.join(harbour, 'documentation-robotics'), { recursive: true });
    await eventually(async () =>
      assert.match(await tool('overview').catch(String), /No Documentation Robotics model/),
    );
  });

  it('it follows drbot.modelPath out of the workspace', async () => {
    const elsewhere = path.join(folder, '../elsewhere');
    writeHarbour(elsewhere);
    await vscode.workspace.getConfiguration('drbot').update('modelPath', elsewhere, true);
    await eventually(async () => assert.match(await tool('overview'), /Harbour/));
  });
});
