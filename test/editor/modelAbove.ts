import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import { APPLICATION_FILE, PLANNER, write } from '../support/workspaces';
import { eventually, folder, lensesIn, problemsIn, uriOf } from './editor';

describe('in a folder below a model', () => {
  it('source code has its lens before DrBot is asked anything', () =>
    eventually(async () => assert.equal((await lensesIn(folder, 'moon/phase.ts'))[0], '0: Tide Table')));

  it('a new rule, which no watcher sees, has its problems once it is opened', async () => {
    const root = path.resolve(folder, '../..');
    const rule = '.drbot/rules/planner.sql';
    const codes = () => problemsIn(root, APPLICATION_FILE).map(({ code }) => code);
    await eventually(() => assert.ok(vscode.languages.getDiagnostics().length > 0));
    write(root, rule, `SELECT '${PLANNER}'`);
    await vscode.window.showTextDocument(uriOf(root, rule));
    await eventually(() => assert.ok(codes().includes('rule')));
  });
});
