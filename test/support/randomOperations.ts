/** Applies random valid operations to a model, and holds the result to a plain table of what they should give. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { applyIn, contextIn, modelIn, snapshotOf, undoIn } from './proposalRig';

const TEXTS = [
  ...[
    'Plain words',
    'yes',
    '1.10',
    'null',
    'a: b # c',
    "it's",
    'say "so"',
    '- item',
    '{ x }',
    '[1, 2]',
    '*star &amp',
  ],
  ...['Größe 计划 🌱', 'two\nlines', 'ends:', '@at', '| pipe', 'tab\there', 'long '.repeat(40).trim()],
];
const pick = <T>(items: readonly T[], number: number) => items[number % items.length]!;

function tableOf(model) {
  const elements = model.elements.map(({ id, name, description, data, sources }) => [
    id,
    { name, description, attributes: { ...data.attributes }, sources: sources.map(({ file }) => file) },
  ]);
  const declared = model.links.filter(({ via }) => via === 'declared');
  return {
    elements: Object.fromEntries(elements),
    links: declared.map(({ source, predicate, target }) => `${source} ${predicate} ${target}`).sort(),
  };
}

/** Turns numbers into operations that are valid in turn, and changes `table` as each one should change the model. */
function operationsFor(table, model, spec, files: string[], choices: number[][]) {
  const types = new Map<string, { layer: string; type: string }>(
    model.elements.map((each) => [each.id, each]),
  );
  const touched = new Set<string>();
  const typeOf = (id: string) => spec.typeOf(types.get(id));
  const operations = choices.flatMap(([kind, a, b, c], index): object[] => {
    const ids = Object.keys(table.elements);
    const id = pick(ids, a!);
    const element = table.elements[id];
    const text = pick(TEXTS, b!);
    const sources = [0, 1, 2].slice(0, c! % 4).map((step) => pick(files, c! + step));
    const given = [...new Set(sources)].map((file) => ({ file }));
    switch (kind! % 7) {
      case 0: {
        const { layer, type } = types.get(id)!;
        if (!typeOf(id)) return [];
        const attributes = requiredAttributes(typeOf(id));
        const added = `${layer}.${type}.made-${index}`;
        types.set(added, { layer, type });
        table.elements[added] = {
          name: `Made ${index}`,
          description: text,
          attributes: { ...attributes },
          sources: given.map(({ file }) => file),
        };
        return [
          { op: 'add', layer, type, name: `Made ${index}`, description: text, attributes, sources: given },
        ];
      }
      case 1: {
        const change = c! % 2 ? { name: text.replace(/\s/g, ' ') } : { description: c! % 6 ? text : '' };
        Object.assign(element, change);
        touched.add(id);
        return [{ op: 'update', id, ...change }];
      }
      case 2: {
        const free = (typeOf(id)?.attributes ?? []).filter(
          (each) => !each.required && each.name === 'documentation',
        );
        const name = typeOf(id)?.attributeSchema ? free[0]?.name : 'note';
        if (!name) return [];
        const value = c! % 3 ? text : null;
        if (value === null) delete element.attributes[name];
        else element.attributes[name] = value;
        touched.add(id);
        return [{ op: 'update', id, attributes: { [name]: value } }];
      }
      case 3:
        element.sources = given.map(({ file }) => file);
        touched.add(id);
        return [{ op: 'update', id, sources: given }];
      case 4:
        if (ids.length < 3) return [];
        delete table.elements[id];
        table.links = table.links.filter((link) => !link.split(' ').includes(id));
        touched.add(id);
        return [{ op: 'delete', id }];
      case 5: {
        const allowed = (target: string) =>
          typeOf(id) && typeOf(target)
            ? spec.linksBetween(typeOf(id), typeOf(target)).filter((link) => !link.cardinality)
            : [];
        const targets = ids.filter((target) => target !== id && allowed(target).length > 0);
        if (targets.length === 0) return [];
        const target = pick(targets, b!);
        const { predicate } = pick<{ predicate: string }>(allowed(target), c!);
        if (table.links.includes(`${id} ${predicate} ${target}`)) return [];
        table.links.push(`${id} ${predicate} ${target}`);
        return [{ op: 'link', source: id, predicate, target }];
      }
      default: {
        if (table.links.length === 0) return [];
        const link = pick<string>(table.links, a!);
        table.links = table.links.filter((each) => each !== link);
        const [source, predicate, target] = link.split(' ');
        return [{ op: 'unlink', source, predicate, target }];
      }
    }
  });
  table.links.sort();
  return { operations, touched };
}

function requiredAttributes(type) {
  const samples = { boolean: true, integer: 1, number: 1, object: {} };
  const required = type.attributes.filter((attribute) => attribute.required);
  return Object.fromEntries(
    required.map(({ name, type = 'string', enum: values }) => {
      const value = values?.[0] ?? samples[type] ?? 'text';
      return [
        name,
        type.startsWith('array') ? [values?.[0] ?? samples[type.slice('array of '.length)] ?? 'text'] : value,
      ];
    }),
  );
}

/** `files` are source files that exist under `root`. */
export async function checkRandomOperations(root: string, files: string[], numRuns: number): Promise<void> {
  const original = snapshotOf(root);
  const { model, spec } = contextIn(root);
  const choices = fc.array(fc.array(fc.nat(10_000), { minLength: 4, maxLength: 4 }), {
    minLength: 1,
    maxLength: 25,
    size: 'max',
  });
  let writes = 0;
  const property = fc.asyncProperty(choices, async (numbers) => {
    const expected = tableOf(model);
    const { operations, touched } = operationsFor(expected, model, await spec, files, numbers);
    const { undo } = await applyIn(root, ...operations);
    const result = modelIn(root);
    const written = snapshotOf(root);
    if (undo) {
      undoIn(root, undo);
      writes += 1;
    }

    expect(tableOf(result)).toEqual(expected);
    for (const { id, file, line, endLine } of model.elements.filter((element) => !touched.has(element.id))) {
      const entry = original[file]!.split('\n')
        .slice(line - 1, endLine)
        .join('\n')
        .trimEnd();
      expect(written[file], `the entry of ${id}`).toContain(entry);
    }
    expect(snapshotOf(root), 'the files after Undo').toEqual(original);
  });
  await fc.assert(property, { seed: 20_261_225, numRuns });
  expect(writes).toBeGreaterThan(numRuns / 2);
}
