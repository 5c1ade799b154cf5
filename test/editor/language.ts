import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import { sampleSubject } from '../support/sampleSubject';
import { APPLICATION_FILE, HOSTILE, LINKS_FILE, PLANNER, PLANNER_UUID, write } from '../support/workspaces';
import {
  command,
  eventually,
  extension,
  harbour,
  hoverAt,
  lensesIn,
  placeOf,
  sample,
  uriOf,
  withUnsaved,
} from './editor';

const CODE = 'src/план.ts';

async function definitionAt(...place: Parameters<typeof placeOf>): Promise<[string, number] | undefined> {
  const [found] = await command<vscode.LocationLink[]>(
    'vscode.executeDefinitionProvider',
    ...(await placeOf(...place)),
  );
  return found && [found.targetUri.fsPath, found.targetRange.start.line];
}

async function completionsAfter(text: string, file = LINKS_FILE): Promise<string[]> {
  const [uri, start] = await placeOf(harbour, file, text);
  const list = await command<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    uri,
    start.translate(0, text.length - 1),
  );
  return list.items.flatMap(({ label }) => (typeof label === 'string' ? [] : label.label));
}

describe('in a workspace with models', () => {
  it('DrBot starts without being asked', () => eventually(() => assert.ok(extension()?.isActive)));
});

describe('an id or a UUID', () => {
  const places = [
    ['Markdown', 'NOTES.md', PLANNER],
    ['Markdown, as a UUID', 'NOTES.md', PLANNER_UUID],
    ['code', CODE, PLANNER],
    ['a model file', LINKS_FILE, PLANNER_UUID],
  ] as const;
  for (const [where, file, text] of places) {
    it(`has a hover and a definition in ${where}`, async () => {
      const hover = await hoverAt(harbour, file, text);
      assert.match(hover, /About Berth Planner[^]*Ask DrBot[^]*Show Impact[^]*realizes → \[Safe Berthing]/);
      assert.deepEqual(await definitionAt(harbour, file, text), [uriOf(harbour, APPLICATION_FILE).fsPath, 0]);
    });
  }

  it('has references by either name, in the model, documents and code', async () => {
    const found = await command<vscode.Location[]>(
      'vscode.executeReferenceProvider',
      ...(await placeOf(harbour, 'NOTES.md', PLANNER)),
    );
    const count = (file: string) =>
      found.filter(({ uri }) => uri.fsPath === uriOf(harbour, file).fsPath).length;
    assert.deepEqual([LINKS_FILE, 'NOTES.md', CODE, APPLICATION_FILE].map(count), [3, 2, 1, 3]);
  });

  it('is defined where unsaved text has it', async () => {
    await withUnsaved(harbour, APPLICATION_FILE, '# one\n# two\n', async () => {
      assert.deepEqual(await definitionAt(harbour, 'NOTES.md', PLANNER), [
        uriOf(harbour, APPLICATION_FILE).fsPath,
        2,
      ]);
    });
  });

  it('belongs to the model that the file is under', async () => {
    const { id, description } = sampleSubject(sample);
    write(sample, 'mentions.md', `${id} ${PLANNER}\n`);
    assert.ok(
      (await hoverAt(sample, 'mentions.md', id)).replaceAll('\\', '').includes(description.slice(0, 30)),
    );
    assert.equal(await hoverAt(sample, 'mentions.md', PLANNER), '');
  });

  it('is found in any model from a file under none', async () => {
    const { id, file, line } = sampleSubject(sample);
    const top = path.dirname(sample);
    write(top, 'both.md', `${id} ${PLANNER}\n`);
    assert.deepEqual(await definitionAt(top, 'both.md', id), [uriOf(sample, file).fsPath, line - 1]);
    assert.match(await hoverAt(top, 'both.md', PLANNER), /Berth Planner/);
  });

  it('has a hover in which model text cannot be a link', async () => {
    const hover = await hoverAt(harbour, 'NOTES.md', HOSTILE);
    assert.match(hover, /onerror/);
    assert.doesNotMatch(hover, /\]\(command:(?!drbot\.)|[^\\]<img/);
  });
});

describe('workspace symbols', () => {
  it('hold the elements of both models, by name or by id', async () => {
    const { name } = sampleSubject(sample);
    for (const text of ['Berth Planner', PLANNER, name]) {
      const symbols = await command<vscode.SymbolInformation[]>(
        'vscode.executeWorkspaceSymbolProvider',
        text,
      );
      assert.ok(
        symbols.some((symbol) => symbol.name === text && symbol.location.uri.path.endsWith('.yaml')),
        text,
      );
    }
  });
});

describe('completion in relationships.yaml', () => {
  it('offers ids for an end', async () => {
    assert.equal((await completionsAfter('target: application.applications'))[0], PLANNER);
  });

  it('offers the predicates in use, the commonest first', async () => {
    assert.deepEqual((await completionsAfter('predicate: ')).slice(0, 2), ['uses', 'realizes']);
  });
});

describe("completion in a layer's file", () => {
  it("offers the layer's types", async () => {
    const offered = await completionsAfter('type: applications', APPLICATION_FILE);
    assert.deepEqual(offered.slice(0, 2), ['applicationservice', 'applicationcomponent']);
  });
});

describe('a CodeLens', () => {
  it('is on the symbol, or at the top when the symbol is not found', async () => {
    assert.deepEqual(await lensesIn(harbour, CODE), [
      '0: Book Berth (symbol gone)',
      '0: 0 dependents',
      '3: Berth Planner',
      '3: 2 dependents',
    ]);
  });

  it('follows its symbol in unsaved text', async () => {
    await withUnsaved(harbour, CODE, '\n\n', async () => {
      assert.deepEqual((await lensesIn(harbour, CODE)).slice(2), ['5: Berth Planner', '5: 2 dependents']);
    });
  });

  it('is on a file in a covered folder, and on no other', async () => {
    assert.deepEqual(await lensesIn(harbour, 'src/tides/moon/phase.ts'), [
      '0: Tide Table',
      '0: 4 dependents',
    ]);
    assert.deepEqual(await lensesIn(harbour, 'src/roster.ts'), []);
  });

  it('is in the sample', async () => {
    const { source, symbolLine, name, dependents } = sampleSubject(sample);
    assert.deepEqual(await lensesIn(sample, source), [
      `${symbolLine}: ${name}`,
      `${symbolLine}: ${dependents} dependents`,
    ]);
  });

  it('can be turned off', async () => {
    const turn = (value?: boolean) =>
      vscode.workspace.getConfiguration('drbot').update('codeLens', value, true);
    await turn(false);
    assert.deepEqual(await lensesIn(harbour, CODE), []);
    await turn(undefined);
  });
});
