/** Writes a seeded synthetic model in the current layout, with two links an element. */
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const LAYERS = Object.entries({
  motivation: 'requirement',
  business: 'businessservice',
  product: 'feature',
  security: 'securitypolicy',
  application: 'applicationservice',
  technology: 'node',
  api: 'operation',
  'data-model': 'objectschema',
  'data-store': 'collection',
  ux: 'view',
  navigation: 'route',
  apm: 'alert',
  testing: 'testcasesketch',
});
const PREDICATES = ['uses', 'serves', 'realizes', 'depends-on', 'accesses', 'triggers', 'references'];
const WORDS =
  `order invoice refund basket catalog price stock parcel courier customer account session token audit
  report export import queue retry schedule notify search review rating coupon tax ledger payout fraud consent`.split(
    /\s+/,
  );

/** Returns the ids. */
export function makeModel(folder: string, count: number): string[] {
  let seed = 1;
  const pick = <Item>(items: Item[]) => items[(seed = (seed * 48271) % 2147483647) % items.length]!;
  const words = (length: number) => Array.from({ length }, () => pick(WORDS));
  const elements = Array.from({ length: count }, (_, index) => {
    const [layer, type] = LAYERS[index % LAYERS.length]!;
    const slug = [...words(2), index].join('-');
    return { index, layer, type, slug, id: `${layer}.${type}.${slug}` };
  });
  type Made = (typeof elements)[number];

  const entry = ({ index, layer, slug, type, id }: Made) => `${id}:
  id: 00000000-0000-4000-8000-${index.toString(16).padStart(12, '0')}
  path: ${id}
  spec_node_id: ${layer}.${type}
  type: ${type}
  layer_id: ${layer}
  name: ${slug.replaceAll('-', ' ')}
  description: ${words(20).join(' ')}
  source_reference:
    provenance: extracted
    locations:
      - file: src/${layer}/${slug}.ts
        symbol: Symbol${index}
  metadata:
    created_at: 2026-03-01T09:00:00.000Z
    updated_at: 2026-03-01T09:00:00.000Z
    version: 1
`;
  const link = (source: Made) => `- source: ${source.id}
  target: ${pick(elements).id}
  predicate: ${pick(PREDICATES)}
  layer: ${source.layer}
  category: structural
`;
  const write = (file: string, text: string) => {
    const target = path.join(folder, 'documentation-robotics/model', file);
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, text);
  };

  const layers = LAYERS.map(
    ([layer], index) => `  ${layer}:\n    order: ${index + 1}\n    enabled: true\n`,
  ).join('');
  write(
    'manifest.yaml',
    `version: 0.1.0\nschema: documentation-robotics-v1\nspec_version: 0.9.0\nproject:\n  name: Synthetic ${count}\nlayers:\n${layers}`,
  );
  LAYERS.forEach(([layer, type], index) => {
    const own = elements.filter((element) => element.layer === layer);
    write(`${String(index + 1).padStart(2, '0')}_${layer}/${type}.yaml`, own.map(entry).join(''));
  });
  write('relationships.yaml', elements.flatMap((element) => [link(element), link(element)]).join(''));
  return elements.map(({ id }) => id);
}
