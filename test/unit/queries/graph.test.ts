import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { QueryData } from '../../../src/queries/catalogue';
import { runQuery } from '../../../src/queries/run';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { MANIFEST, MODEL, folderWith, locationOf, writeFiles } from '../../support/modelFolder';

const SIZE = 7;
/** For each predicate, whether the target depends on the source. Keys with `x-` are written inline. */
const TARGET_DEPENDS = {
  uses: false,
  serves: true,
  'realized-by': false,
  'x-uses': false,
  'x-serves': true,
  'x-realized-by': false,
  'x-used-by': true,
};
type Edge = [number, keyof typeof TARGET_DEPENDS, number];
type Step = [number, number];

const id = (node: number) => `api.operation.n${node}`;
const node = fc.nat(SIZE - 1);
// The target one past the last element dangles.
const edge = fc.tuple(node, fc.constantFrom(...(Object.keys(TARGET_DEPENDS) as Edge[1][])), fc.nat(SIZE));

/** Every way from `start` that repeats no element, as lists of nodes. */
function ways(steps: Step[], way: number[]): number[][] {
  return steps
    .filter(([from, to]) => from === way.at(-1) && !way.includes(to))
    .flatMap(([, to]) => [[...way, to], ...ways(steps, [...way, to])]);
}

function depths(steps: Step[], start: number, limit: number): Record<string, number> {
  const longestFirst = ways(steps, [start]).sort((a, b) => b.length - a.length);
  return Object.fromEntries(
    longestFirst.filter((way) => way.length - 1 <= limit).map((way) => [id(way.at(-1)!), way.length - 1]),
  );
}

it('trace, impact, path and gaps agree with trying every way', async () => {
  const location = locationOf(folderWith(MANIFEST));
  const cases = [
    fc.array(edge, { maxLength: 12, size: 'max' }),
    node,
    node,
    fc.integer({ min: 1, max: 4 }),
    fc.constantFrom('all', 'declared'),
  ] as const;
  const property = fc.asyncProperty(...cases, async (edges, start, end, depth, links) => {
    const isInline = ([, predicate]: Edge) => predicate.startsWith('x-');
    const elements = Array.from({ length: SIZE }, (_, n) => ({
      id: id(n),
      links: edges.filter((e) => e[0] === n && isInline(e)).map(([, key, to]) => ({ [key]: id(to) })),
    }));
    writeFiles(location.root, {
      [`${MODEL}/07_api/all.yaml`]: JSON.stringify(
        Object.fromEntries(elements.map((element) => [element.id, element])),
      ),
      [`${MODEL}/relationships.yaml`]: JSON.stringify(
        edges
          .filter((e) => !isInline(e))
          .map(([from, predicate, to]) => ({ source: id(from), predicate, target: id(to) })),
      ),
    });
    const model = loadModel(location);
    const ask = async <Name extends string>(name: Name, input: object) =>
      (await runQuery(model, location, { mayStartProcesses: false }, name, { links, ...input }))
        .data as unknown as QueryData<Name>;

    const live = [...new Map(edges.map((e) => [e.join(), e])).values()].filter(
      (e) => e[2] < SIZE && !(isInline(e) && (links === 'declared' || e[0] === e[2])),
    );
    const down = live.map(([from, , to]): Step => [from, to]);
    const up = down.map(([from, to]): Step => [to, from]);
    const dependents = live.map(([from, predicate, to]): Step =>
      TARGET_DEPENDS[predicate] ? [from, to] : [to, from],
    );
    const walks = [
      ['trace', { direction: 'down' }, [down]],
      ['trace', { direction: 'up' }, [up]],
      ['trace', {}, [up, down]],
      ['impact', {}, [dependents]],
    ] as const;
    for (const [name, input, sets] of walks) {
      const within = (limit: number) =>
        Object.fromEntries(
          sets.flatMap((steps) => Object.entries(depths(steps, start, limit))).sort((a, b) => b[1] - a[1]),
        );
      const { items, total, beyond } = await ask(name, { id: id(start), depth, ...input });
      expect(Object.fromEntries(items.map((item) => [item.id, item.depth]))).toEqual(within(depth));
      expect(total + beyond).toBe(Object.keys(within(SIZE)).length);
    }

    const joining = [[start], ...ways([...up, ...down], [start])].filter((way) => way.at(-1) === end);
    const shortest = joining.filter((way) => joining.every((other) => other.length >= way.length));
    const { items: chains } = await ask('path', { from: id(start), to: id(end), limit: 1000 });
    expect(chains.map((chain) => chain.elements.map((element) => element.id).join()).sort()).toEqual(
      shortest.map((way) => way.map(id).join()).sort(),
    );
    expect((await ask('gaps', {})).total).toBe(SIZE - new Set(down.flat()).size);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
