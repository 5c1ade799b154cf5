/** Holds the queries to the `expected.json` and `questions.json` of every model in the folder `DRBOT_MODELS`. */
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { LocalModelService } from '../../src/service/localService';
import { discoverModels } from '../../src/workspace/discover';

interface Counts {
  elements: number;
  elementsByLayer: Record<string, number>;
  relationships: Record<'rows' | 'declared' | 'inline' | 'declaredDangling' | 'inlineDangling', number>;
  orphans: Record<'declared' | 'all', number>;
}
interface Sample {
  id: string;
  uuid?: string;
  reach: Record<'declared' | 'all' | 'semantic', Record<'dependents' | 'dependencies', number>>;
}
interface Expected extends Counts {
  name: string;
  specVersion: string | null;
  elementsWithSource: number;
  problems: { kind: string; file?: string; line?: number }[];
  changesets: { marker: string | null; active: string | null; list: object[]; projected: Counts | null };
  samples: Sample[];
}

/** The share of model-labelled questions that must have an answer in the first five results. */
const HIT_RATE = 28 / 40;
const home = path.resolve(process.env.DRBOT_MODELS ?? '');
const folders = readdirSync(home).filter((name) => existsSync(path.join(home, name, 'expected.json')));

it('finds models to check', () => expect(folders).not.toEqual([]));

describe.each(folders)('%s', (name) => {
  const root = path.join(home, name);
  const read = (file: string): unknown => JSON.parse(readFileSync(path.join(root, file), 'utf8'));
  const expected = read('expected.json') as Expected;
  let service: LocalModelService;

  beforeAll(async () => {
    const { locations } = await discoverModels([root]);
    expect(locations.map((location) => location.root)).toEqual([root]);
    service = new LocalModelService(locations[0]!, { mayStartProcesses: false });
    return () => service.dispose();
  });

  it.each([true, false])('has the counts (base: %s)', async (base) => {
    const { elements, elementsByLayer, relationships, orphans } = base
      ? expected
      : (expected.changesets.projected ?? expected);
    const { data } = await service.query('overview', { base });
    expect(data.elements).toBe(elements);
    expect(data.elementsByLayer).toEqual(elementsByLayer);
    expect(data.links).toEqual({ declared: relationships.declared, inline: relationships.inline });
    const model = await service.model();
    // No query shows the rows as written, before repeats are merged.
    if (base) expect(model.base['parts'].rows).toHaveLength(relationships.rows);
    // The rule that made expected.json takes an id followed by `?query` for a dangling link. DrBot resolves it.
    const dangling = (via: string) =>
      (base ? model.base : model).links.filter((link) => (link.dangling ?? link.query) && link.via === via)
        .length;
    expect({ declared: dangling('declared'), inline: dangling('inline') }).toEqual({
      declared: relationships.declaredDangling,
      inline: relationships.inlineDangling,
    });
    for (const links of ['declared', 'all'] as const)
      expect((await service.query('gaps', { base, links })).data.total).toBe(orphans[links]);
  });

  it('has the name, sources, problems and changesets', async () => {
    const { name, specVersion, elementsWithSource, problems, changesets } = expected;
    expect((await service.query('overview', { base: true })).data).toMatchObject({
      name,
      specVersion,
      elementsWithSource,
      problems: problems.length,
    });
    const model = await service.model();
    expect(model.problems).toMatchObject(
      problems.map(({ kind, file, line }) => ({ kind, ...(file && { file }), ...(line && { line }) })),
    );
    expect({ marker: model.marker ?? null, active: model.applied?.id ?? null }).toEqual({
      marker: changesets.marker,
      active: changesets.active,
    });
    expect((await service.query('changeset', { limit: 1000 })).data.items).toMatchObject(changesets.list);
  });

  it.each(expected.samples)('finds and walks from $id', async ({ reach, ...sample }) => {
    const input = { id: sample.uuid ?? sample.id, base: true };
    expect((await service.query('find', input)).data).toMatchObject(sample);
    for (const links of ['declared', 'all'] as const) {
      const total = async (direction: string) =>
        (await service.query('trace', { ...input, links, direction, depth: 'all' })).data.total;
      expect({ dependents: await total('up'), dependencies: await total('down') }).toEqual(reach[links]);
    }
    expect((await service.query('impact', { ...input, links: 'declared', depth: 'all' })).data.total).toBe(
      reach.semantic.dependents,
    );
  });

  if (existsSync(path.join(root, 'questions.json'))) {
    it('ranks a right element in the first five for most questions', async () => {
      const { questions } = read('questions.json') as {
        questions: { question: string; answers: string[] }[];
      };
      let hits = 0;
      for (const { question, answers } of questions) {
        const { data } = await service.query('search', { query: question, limit: 5 });
        if (data.items.some(({ id }) => answers.includes(id))) hits++;
      }
      console.info(`${name}: ${hits} of ${questions.length} model-labelled questions`);
      expect(hits / questions.length).toBeGreaterThanOrEqual(HIT_RATE);
    });
  }
});
