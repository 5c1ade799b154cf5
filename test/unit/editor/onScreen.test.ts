import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { ChatHost } from '../../../src/chat/chatHost';
import { describeAttachment } from '../../../src/chat/context/attachments';
import { chatModelOf } from '../../../src/chat/context/chatModel';
import { chipsFor } from '../../../src/chat/context/completions';
import { APPLICATION_FILE, GOAL, PLANNER, TIDES, write } from '../../support/workspaces';
import { openHarbour } from './harbour';

const CRANE = 'application.applicationcomponent.crane';

function harbourWithUnsaved(change: (saved: string) => string, marker: '' | 'night' = '') {
  const unsaved: Record<string, string> = {};
  const { model, root } = openHarbour(marker, { unsavedTexts: () => unsaved });
  const file = path.join(root, APPLICATION_FILE);
  unsaved[file] = change(readFileSync(file, 'utf8'));
  return { model, root, file, unsaved, chatModel: chatModelOf({ folders: () => [root] } as ChatHost, model) };
}

describe('with unsaved text in a model file', () => {
  it('elements have the lines that they have on screen, at each edit', async () => {
    const { model, file, unsaved } = harbourWithUnsaved((saved) => `${'# note\n'.repeat(30)}${saved}`);
    const firstLine = async (reader) => (await reader.lookup('elementsInFile', file)).defined[0];
    expect(await firstLine(model.onScreen)).toMatchObject({ id: PLANNER, line: 31 });
    expect(await firstLine(model)).toMatchObject({ id: PLANNER, line: 1 });
    unsaved[file] = `\r\n${unsaved[file].replaceAll('\n', '\r\n')}`;
    expect(await model.onScreen.lookup('locateElement', PLANNER)).toMatchObject({ line: 32 });
  });

  it('an element that is only on screen can be attached, and the agent is told that it is not saved', async () => {
    const { model, chatModel } = harbourWithUnsaved(
      (saved) => `${saved}crane: { id: ${CRANE}, name: Crane }\n`,
    );
    expect(await chipsFor(chatModel, [{ kind: 'element', id: CRANE }])).toMatchObject([{ label: 'Crane' }]);
    const { text } = await describeAttachment(chatModel, { kind: 'element', id: CRANE });
    expect(text).toMatch(/not saved yet[^]*Crane/);
    await expect(model.query('find', { id: CRANE })).rejects.toMatchObject({ kind: 'not-found' });
  });

  it('an element that half-typed text hides is answered from the saved file', async () => {
    const { model } = harbourWithUnsaved(() => 'a: [');
    const { text } = await model.onScreen.query('find', { id: PLANNER });
    expect(text).toContain('About Berth Planner');
    expect(text).not.toContain('not saved');
  });

  it('a query that holds the model against the disk reads only what is saved', async () => {
    const { model } = harbourWithUnsaved(() => 'a: [');
    expect((await model.onScreen.query('check', {})).text).toBe((await model.query('check', {})).text);
  });
});

describe('an element that the active changeset deletes', () => {
  it.each([
    ['find', { id: TIDES }],
    ['trace', { id: TIDES }],
    ['impact', { id: 'Tide Table' }],
    ['path', { from: TIDES, to: GOAL }],
  ])('is shown by %s, with its links, and marked', async (name, input) => {
    const { model } = openHarbour('night');
    const { text } = await model.onScreen.query(name, input);
    expect(text).toMatch(/^\(The active changeset "Night Watch" deletes/);
    expect(text).toMatch(/tide-table.*deleted/);
    expect(text).toContain(`${PLANNER} --uses--> ${TIDES}`);
    await expect(model.query(name, input)).rejects.toThrow('Repeat with "base"');
  });

  it('can be attached, also beside one that the changeset adds', async () => {
    const { model, root } = openHarbour('night');
    const chatModel = chatModelOf({ folders: () => [root] } as ChatHost, model);
    const chips = await chipsFor(
      chatModel,
      [TIDES, 'Pilot Roster'].map((id) => ({ kind: 'element', id })),
    );
    expect(chips.map(({ label }) => label)).toEqual(['Tide Table (deleted)', 'Pilot Roster']);
    expect((await describeAttachment(chatModel, { kind: 'element', id: TIDES })).text).toMatch(
      /tide-table.*deleted/,
    );
  });

  it('can be picked by name, but is not offered as the end of a link', async () => {
    const { model } = openHarbour('night');
    const request = { text: 'tide table', limit: 5 };
    const picked = await model.onScreen.lookup('suggestElements', { ...request, includesDeleted: true });
    expect(picked[0]).toMatchObject({ id: TIDES, staged: 'deleted' });
    expect((await model.lookup('suggestElements', request)).map(({ id }) => id)).not.toContain(TIDES);
  });

  it('does not change the error for one that never was', async () => {
    await expect(openHarbour('night').model.onScreen.query('find', { id: 'Tide Tabel' })).rejects.toThrow(
      /No element has/,
    );
  });
});

describe('a file attached at the cursor', () => {
  async function attach(content: string, cursorLine: number) {
    const { model, root } = openHarbour();
    write(root, 'src/long.ts', content);
    const chatModel = chatModelOf({ folders: () => [root] } as ChatHost, model);
    return (await describeAttachment(chatModel, { kind: 'file', path: 'src/long.ts', cursorLine })).text;
  }
  const numbered = (count: number) =>
    Array.from({ length: count }, (_, n) => `const line${n + 1} = 0;`).join('\n');

  it('is whole if it is short, and says where the cursor is', async () => {
    expect(await attach(numbered(3), 2)).toBe(
      `The attached file src/long.ts. The cursor is on line 2, which reads "const line2 = 0;":\n${numbered(3)}`,
    );
  });

  it.each([1, 9000, 20_000, 99_999])('is the lines around line %i if it is long', async (cursorLine) => {
    const [heading, ...lines] = (await attach(numbered(20_000), cursorLine)).split('\n');
    const [first, last] = /^Lines (\d+) to (\d+), of 20000,/.exec(heading).slice(1).map(Number);
    expect(lines[0]).toBe(`const line${first} = 0;`);
    expect(lines.at(-1)).toBe(`const line${last} = 0;`);
    expect(first).toBeLessThanOrEqual(Math.max(1, Math.min(cursorLine, 20_000) - 1000));
    expect(last).toBeGreaterThanOrEqual(Math.min(20_000, cursorLine + 1000));
    expect(lines.join('\n').length).toBeLessThanOrEqual(48_000);
  });

  it('says what it cuts from one very long line', async () => {
    expect(await attach(`a\n${'x'.repeat(50_000)}\nb`, 2)).toMatch(
      /^Lines 2 to 2[^]*2000 more characters are left out]$/,
    );
  });
});
