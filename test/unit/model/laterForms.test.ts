import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { ask } from '../../support/askQuery';
import {
  MANIFEST,
  MODEL,
  folderWith,
  locationOf,
  serviceFor,
  writeFiles,
  type Files,
} from '../../support/modelFolder';

const FILE = `${MODEL}/05_application/component.yaml`;
const OVEN = 'application.component.oven';
const TIMER = 'application.component.timer';
const STORE = 'documentation-robotics/changesets';
const project = (files: Files) =>
  folderWith({
    ...MANIFEST,
    [FILE]: `${OVEN}: { name: Oven, description: Bakes, attributes: { heat: 200 } }`,
    ...files,
  });
const changeset = (status: string, ...changes: string[]) => ({
  [`${STORE}/one/metadata.yaml`]: `name: One\nstatus: ${status}`,
  [`${STORE}/one/changes.yaml`]: changes.map((change) => `- ${change}`).join('\n'),
});
const ADD_TIMER = `{ type: add, elementId: ${TIMER}, after: { name: Timer, description: Rings, attributes: { bell: brass } } }`;
const LINK_TIMER = `{ type: relationship-add, elementId: "${TIMER}::depends-on::${OVEN}" }`;
const update = (id: string, after: string, before = 'null') =>
  `{ type: update, elementId: ${id}, before: ${before}, after: ${after} }`;

describe('the active marker', () => {
  it.each<[string, Files, string[]]>([
    ['in .dr', { '.dr/active-changeset': 'one\n' }, [TIMER]],
    ['in .dr, over the older one', { '.dr/active-changeset': 'one', [`${STORE}/.active`]: 'other' }, [TIMER]],
    ['in .dr and empty, over the older one', { '.dr/active-changeset': '', [`${STORE}/.active`]: 'one' }, []],
  ])('%s', async (_, marker, dependents) => {
    const { data } = await ask(
      project({ ...changeset('staged', ADD_TIMER, LINK_TIMER), ...marker }),
      'impact Oven',
    );
    expect(data.items).toMatchObject(dependents.map((id) => ({ id, staged: 'added' })));
  });

  it('is watched', async () => {
    const root = project({ ...changeset('staged', ADD_TIMER), '.dr/README.md': '' });
    const service = serviceFor(root, { watch: true });
    await service.model();
    const changed = new Promise<void>((resolve) => service.onDidChange(resolve));
    writeFiles(root, { '.dr/active-changeset': 'one' });
    await changed;
    expect((await service.model()).applied?.id).toBe('one');
  });
});

describe('a changeset that is not active', () => {
  const changes = [
    update(OVEN, '{ description: Roasts }'),
    update(OVEN, '{ attributes: { heat: 250 } }'),
    ADD_TIMER,
    update(TIMER, '{ attributes: { bell: steel } }'),
  ];

  it('shows every update to one element, and keeps what an add gave', async () => {
    const service = serviceFor(project(changeset('staged', ...changes)));
    const { after } = (await service.lookup('changesetText', 'one')) ?? {};
    for (const line of [
      'description: Roasts',
      'attributes.heat: 250',
      'name: Timer',
      'description: Rings',
      'attributes.bell: steel',
    ]) {
      expect(after).toContain(line);
    }
    expect((await service.query('changeset', { id: 'one' })).data.items).toMatchObject([
      { name: 'Oven', fields: [{ field: 'description', before: 'Bakes', after: 'Roasts' }] },
      { name: 'Oven', fields: [{ field: 'attributes.heat', before: 200, after: 250 }] },
      { name: 'Timer', attributes: { bell: 'brass' } },
      { name: 'Timer', fields: [{ field: 'attributes.bell', before: 'brass', after: 'steel' }] },
    ]);
  });

  it('prints the attributes of an added element', async () => {
    expect((await ask(project(changeset('staged', ADD_TIMER)), 'changeset one')).text).toContain(
      'bell: brass',
    );
  });
});

describe('a change of source', () => {
  const old = 'source_reference: { locations: [{ file: old.ts }] }';

  it.each([
    [`{ name: Oven, ${old}, sourceReference: { locations: [{ file: new.ts }] } }`, 1],
    [`{ name: Oven, ${old}, sourceReference: null }`, 1],
    [`{ name: Oven, ${old.replace('old', 'new')} }`, undefined],
  ])('in %s is at risk %s times', async (after, sourceChangesAtRisk) => {
    const { data, text } = await ask(project(changeset('staged', update(OVEN, after))), 'changeset one');
    expect(data.changeset.sourceChangesAtRisk).toBe(sourceChangesAtRisk);
    expect(/dr 0\.1\.13 drops/.exec(text)?.length).toBe(sourceChangesAtRisk);
  });

  it('can clear the reference', () => {
    const files = {
      ...changeset('staged', update(OVEN, '{ source_reference: null }')),
      '.dr/active-changeset': 'one',
    };
    const root = project({ ...files, [FILE]: `${OVEN}: { name: Oven, ${old} }` });
    expect(loadModel(locationOf(root)).elements).toMatchObject([{ name: 'Oven', sources: [] }]);
  });
});

describe('a committed changeset', () => {
  const before = '{ name: Oven, description: Warms }';
  it.each<[string, string[], RegExp]>([
    ['a kept update', [update(OVEN, '{ name: Oven, description: Bakes }', before)], /already in the model/],
    [
      'an add that it deletes again',
      [ADD_TIMER, `{ type: delete, elementId: ${TIMER} }`],
      /already in the model/,
    ],
    [
      'a lost update',
      [update(OVEN, '{ name: Oven, description: Roasts }', before)],
      /differs from 1 [^]*other values for description/,
    ],
    ['a lost source', [update(OVEN, '{ sourceReference: new.ts }', before)], /other values for source files/],
    [
      'a lost element and link',
      [ADD_TIMER, LINK_TIMER],
      /differs from 2 [^]*it is not in the model[^]*link is not in the model/,
    ],
    ['a lost deletion', [`{ type: delete, elementId: ${OVEN}, before: ${before} }`], /still in the model/],
  ])('is compared with the model: %s', async (_, changes, verdict) => {
    expect((await ask(project(changeset('committed', ...changes)), 'changeset one')).text).toMatch(verdict);
  });
});

it('marks an accepted gap, with its reason', async () => {
  const gap =
    '{ direction: incoming, predicate: fulfills-requirements, other_spec_node_id: testing.sketch, reason: Checked by tasting }';
  const root = project({
    [`${MODEL}/01_motivation/requirement.yaml`]: `crust: { name: Crisp Crust, accepted_gaps: [${gap}] }\ncrumb: { name: Even Crumb }`,
  });
  const { data, text } = await ask(root, 'gaps --type requirement --to testing');
  expect(data).toMatchObject({
    total: 2,
    accepted: 1,
    items: [{ accepted: [{ reason: 'Checked by tasting' }] }, { name: 'Even Crumb' }],
  });
  expect(text).toMatch(/Crisp Crust.*\n +accepted gap .*Checked by tasting/);
  expect((await ask(root, 'gaps --type requirement --to application')).data.accepted).toBe(0);
});

describe('annotations', () => {
  const file = 'documentation-robotics/annotations/ann-1.yaml';

  it.each(['find Oven', 'search thermostat', 'search spare'])('are shown by %s', async (line) => {
    const annotation = `elementId: ${OVEN}\nauthor: Baker\ncontent: The thermostat sticks\nreplies: [{ author: Fitter, content: A spare is ordered }]`;
    expect((await ask(project({ [file]: annotation }), line)).text).toMatch(
      /Annotation by Baker: The thermostat sticks\n +Reply by Fitter/,
    );
  });

  it('are reported if their element is neither in the model nor staged', async () => {
    const root = project({ [file]: `elementId: ${TIMER}\ncontent: Too quiet` });
    expect((await ask(root, 'check')).text).toContain(`${file}:1: This annotation is on "${TIMER}"`);
    writeFiles(root, changeset('staged', ADD_TIMER));
    expect((await ask(root, 'check')).text).toContain('No findings');
  });

  it('have a reply without content reported', () => {
    const root = project({ [file]: `elementId: ${OVEN}\ncontent: Hot\nreplies:\n  - words: Yes` });
    expect(loadModel(locationOf(root)).problems).toMatchObject([
      { file, line: 4, message: expect.stringContaining('reply has no content') },
    ]);
  });

  it('are reported if they name no element', () => {
    expect(loadModel(locationOf(project({ [file]: 'content: Hello' }))).problems).toMatchObject([
      { file, message: expect.stringContaining('elementId') },
    ]);
  });
});

describe('an element typed by hand', () => {
  const modelWith = (members: string) =>
    loadModel(
      locationOf(
        project({ [`${MODEL}/05_application/timer.yaml`]: `${TIMER}: { name: Timer, ${members} }` }),
      ),
    );

  it.each([
    ['"src/a.ts; src/b.ts"', ['src/a.ts', 'src/b.ts']],
    ['"`src/a.ts`, `src/b.ts`"', ['src/a.ts', 'src/b.ts']],
    ['"[Timer](src/a.ts)"', ['src/a.ts']],
    ['"app/[id]/(shop)/a.ts"', ['app/[id]/(shop)/a.ts']],
  ])('has the sources of %s', (reference, files) => {
    const timer = modelWith(`source_reference: ${reference}`).resolve(TIMER);
    expect(timer?.sources.map(({ file }) => file)).toEqual(files);
  });

  it.each([
    ['source_reference: src/a.ts, source_references: [src/b.ts]', 'second source reference'],
    ['source_reference: null, sourceRef: src/b.ts', 'second source reference'],
    ['source_reference: { url: src/a.ts }', 'names no file'],
    [
      'accepted_gaps: [{ direction: up, predicate: tests, other_spec_node_id: testing.case }]',
      'no direction',
    ],
  ])('has what is left out of "%s" reported', (members, cause) => {
    expect(modelWith(members).problems).toMatchObject([{ message: expect.stringContaining(cause) }]);
  });

  it('links to each id of a list in one text, and not to an id in a sentence', () => {
    const model = modelWith(`uses: "${OVEN}, application.component.bell", note: "${OVEN} is hot"`);
    expect(model.links).toMatchObject([
      { predicate: 'uses', target: OVEN },
      { predicate: 'uses', target: 'application.component.bell', dangling: 'target' },
    ]);
  });
});

it('warns of a staged update to an element that does not exist', async () => {
  const unknown = project(changeset('staged', update(TIMER, '{ name: Clock }')));
  expect((await ask(unknown, 'changeset one')).text).toContain('Warning: The model has no such element');
  const added = project(changeset('staged', ADD_TIMER, update(TIMER, '{ name: Clock }')));
  expect((await ask(added, 'changeset one')).text).not.toContain('Warning');
});
