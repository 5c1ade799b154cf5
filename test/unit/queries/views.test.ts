// Results as the chat draws them.
import { renameSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { resultViewSchema } from '../../../src/chat/resultViewSchema';
import { groupsMarkdown } from '../../../src/protocol/groupsMarkdown';
import { FIRST_VIEW_SIZE, type GroupsView, type ViewLine } from '../../../src/protocol/resultView';
import { catalogue, inputFromLine, queryNamed } from '../../../src/queries/catalogue';
import { ask } from '../../support/askQuery';
import { codeProject, modelFiles, service } from '../../support/codeProject';
import { commitAll, copyOfSample, git, serviceFor, writeFiles } from '../../support/modelFolder';

const VALVE_SOURCE = 'src/watering/valveController.ts';

function draw(root: string, line: string, size = FIRST_VIEW_SIZE) {
  const [name = ''] = line.split(' ');
  const input = inputFromLine(queryNamed(name)!, line.slice(name.length));
  return serviceFor(root).draw(name, { input, size });
}

async function groupsOf(root: string, line: string, size?: number) {
  return (await draw(root, line, size)).view as GroupsView;
}

/** A line as the page shows it. */
function shown(line: ViewLine): string {
  return line
    .map((part) => {
      if (typeof part === 'string') return part;
      return 'element' in part ? part.element.name : Object.values(part)[0];
    })
    .join('');
}

function rowsOf(view: GroupsView, title: string): string[][] {
  const { items } = view.groups.find((group) => group.title === title)!;
  return items.map((item) => [item.title, ...(item.details ?? [])].map(shown));
}

function sampleWithHistory(): string {
  const root = copyOfSample();
  git(root, 'init', '-q', '-b', 'main');
  for (const step of [1, 2, 3, 4]) {
    writeFiles(root, { 'notes.txt': `${step}` });
    commitAll(root, `Step ${step}`);
  }
  return root;
}

describe.each(catalogue.filter(({ traits }) => !traits.proposalTitle))('$name', ({ name, examples }) => {
  it('has a view that survives the history, shows no id and no advice for agents, and leaves the text alone', async () => {
    const root = sampleWithHistory();
    writeFiles(root, { [VALVE_SOURCE]: 'export const shut = true;\n' });
    for (const example of examples) {
      const line = `${name} ${example}`;
      const { view, text, data } = await draw(root, line);
      const stored: unknown = JSON.parse(JSON.stringify(view));
      expect(resultViewSchema.parse(stored), line).toEqual(stored);
      expect({ text, data }, line).toEqual(await ask(root, line));
      if (view?.kind !== 'groups') continue;
      const rows = view.groups.flatMap(({ items }) =>
        items.flatMap((item) => [item.title, ...(item.details ?? [])]),
      );
      const words = [
        view.title,
        ...[view.summary, ...view.facts, ...rows].map(shown),
        ...view.notes.map((note) => note.text),
      ];
      expect(words.join('\n'), line).not.toMatch(
        /\b[a-z-]+\.[a-z]+\.[a-z]+-[a-z]+|offset|"base"|JSON result|undefined|\[object/,
      );
    }
  });
});

it('counts every group whole, holds only as many rows as were asked for, and keeps the text to its page', async () => {
  const ids = Array.from({ length: 130 }, (_, index) => service(`s${index}`));
  const root = codeProject({}, Object.fromEntries([...ids, 'testing.testcase.last'].map((id) => [id, []])));
  const { view, text } = await draw(root, 'list');
  const sizes = ({ groups }: GroupsView) =>
    groups.map(({ layer, items, total }) => [layer, items.length, total]);

  expect(sizes(view as GroupsView)).toEqual([
    ['application', 50, 130],
    ['testing', 1, 1],
  ]);
  expect(text).toContain('Showing 1-100 of 131');
  expect(sizes(await groupsOf(root, 'list', 200))[0]).toEqual(['application', 130, 130]);
  expect((await groupsOf(root, 'list --limit 3 --offset 2')).page).toEqual({
    offset: 2,
    shown: 3,
    total: 131,
  });
  expect((await groupsOf(root, 'list --limit 3', 200)).page).toBeUndefined();
});

it('shows an impact as names, each above the link that reaches it, and offers to go deeper', async () => {
  const view = await groupsOf(copyOfSample(), 'impact Valve Controller --depth 1');
  expect(view.title).toBe('Impact of Valve Controller');
  expect(rowsOf(view, 'Application')).toContainEqual(['Watering Service', 'uses Valve Controller']);
  expect(view.notes.map(({ action }) => action?.changes)).toEqual([{ depth: 'all' }, { base: true }]);
});

it('puts what a review leaves to do, and the files that nothing covers, first', async () => {
  const root = sampleWithHistory();
  renameSync(path.join(root, VALVE_SOURCE), path.join(root, 'src/watering/valves.ts'));
  writeFiles(root, { 'notes.txt': 'changed' });
  const view = await groupsOf(root, 'changes');

  expect(view.groups.slice(0, 3).map(({ title }) => title)).toEqual([
    'To update in the model',
    'Files that no element covers',
    'Touched elements',
  ]);
  expect(rowsOf(view, 'To update in the model')[0]?.join('\n')).toMatch(
    /^Valve Controller\nNow .*src\/watering\/valves\.ts/,
  );
  expect(rowsOf(view, 'Files that no element covers')).toContainEqual(['notes.txt']);
});

it('opens groups from the top for as long as they fit a narrow sidebar', async () => {
  const layers = { motivation: 3, application: 5, 'data-model': 2, testing: 1 };
  const ids = Object.entries(layers).flatMap(([layer, size]) =>
    Array.from({ length: size }, (_, index) => `${layer}.thing.n${index}`),
  );
  const { groups } = await groupsOf(codeProject({}, Object.fromEntries(ids.map((id) => [id, []]))), 'list');
  expect(groups.filter(({ isOpen }) => isOpen).map(({ layer }) => layer)).toEqual([
    'motivation',
    'application',
  ]);
});

it('offers the branch beside uncommitted changes, and the other way round, only where they differ', async () => {
  const root = sampleWithHistory();
  const offers = async (line: string) => (await groupsOf(root, line)).actions.map(({ changes }) => changes);
  writeFiles(root, { 'stray.txt': '' });
  expect(await offers('changes')).toEqual([]);

  git(root, 'checkout', '-q', '-b', 'feature');
  commitAll(root, 'Feature');
  expect(await offers('changes --branch')).toEqual([]);

  writeFiles(root, { 'another.txt': '' });
  expect(await offers('changes')).toEqual([{ branch: true }]);
  expect(await offers('changes --branch')).toEqual([{ branch: null }]);
  expect(await offers('changes HEAD~1')).toEqual([]);
});

it('names the ends of a removed link, and does not offer to open an element that is no longer there', async () => {
  const [kept, removed] = [service('kept'), service('removed')];
  const root = codeProject({}, { [kept]: [], [removed]: [] }, [`${kept} uses ${removed}`]);
  git(root, 'init', '-q');
  commitAll(root, 'Start');
  writeFiles(root, {
    ...modelFiles({ [kept]: [] }),
    'documentation-robotics/model/relationships.yaml': '[]',
  });
  const view = await groupsOf(root, 'diff HEAD');

  expect(rowsOf(view, 'Links removed')).toEqual([['kept uses removed']]);
  expect(view.groups[0]?.items[0]?.title).toMatchObject([{ element: { id: removed }, isAbsent: true }]);
});

it('marks an element whose code is gone wherever it is named, and warns of a file that was not read', async () => {
  const [user, lost] = [service('user'), service('lost')];
  const root = codeProject({}, { [user]: [], [lost]: ['src/lost.ts'] }, [`${user} uses ${lost}`]);
  writeFiles(root, { 'documentation-robotics/model/12_testing/broken.yaml': 'a: [' });
  const view = await groupsOf(root, `find ${user}`);

  expect(view.groups[0]?.items[0]?.title.at(-1)).toMatchObject({
    element: { id: lost, sourceState: 'file-gone' },
  });
  expect(view.notes.filter(({ isWarning }) => isWarning)).toMatchObject([
    { text: expect.stringContaining('1 model file could not be read') },
  ]);
});

it('copies a view as Markdown in which names keep their ids, and text stays text', () => {
  const element = { id: 'api.operation.x', name: '*Get* <b>', layer: 'api', type: 'operation' };
  const items = [
    { title: [{ element }], marks: [{ text: 'code gone' }], details: [['in ', { file: 'a.ts', line: 3 }]] },
  ];
  const groups = [{ title: 'API', items, total: 3 }];
  const view: GroupsView = {
    kind: 'groups',
    title: 'T',
    summary: ['Sum'],
    facts: [],
    groups,
    notes: [],
    actions: [],
  };
  expect(groupsMarkdown(view)).toBe(
    '## T\n\nSum\n\n### API (3)\n\n- `*Get*` `<b>` (`api.operation.x`) (code gone)\n  - in `a.ts:3`\n- and 2 more\n',
  );
});
