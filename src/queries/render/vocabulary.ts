/** The attribute names and the kinds of link that a model uses: what someone needs to write SQL about it. */
import { countBy, groupBy } from '../../base/collections';
import { clip, indent, some } from '../../base/text';
import type { Model } from '../../model/model';
import { layersInUse, type UsedLink } from '../../model/spec/usage';

export interface Vocabulary {
  /** By `layer.type`. A type with no attributes is left out. */
  attributes: Record<string, string[]>;
  /** The commonest first. Each end is a `layer.type`. */
  triples: UsedLink[];
}

const MAX_ATTRIBUTE_BYTES = 4000;
const MAX_TRIPLE_BYTES = 6000;
const MAX_NAMES_OF_A_TYPE = 25;

export function vocabularyOf(model: Model): Vocabulary {
  const layers = layersInUse(model);
  const types = layers.flatMap((layer) => layer.types).filter(({ attributes }) => attributes.length > 0);
  return {
    attributes: Object.fromEntries(
      types.map(({ id, attributes }) => [id, attributes.map(({ name }) => name)]),
    ),
    triples: layers.flatMap((layer) => layer.links).sort((a, b) => b.count - a.count),
  };
}

export function vocabularyLines({ attributes, triples }: Vocabulary): string[] {
  const shortName = typeNamer([
    ...Object.keys(attributes),
    ...triples.flatMap(({ source, target }) => [source, target]),
  ]);
  const attributeLines = Object.entries(attributes).map(
    ([type, names]) => `${shortName(type)}: ${some(names, MAX_NAMES_OF_A_TYPE)}`,
  );
  const tripleLines = [...groupBy(triples, ({ source }) => source)].map(([source, own]) => {
    const ends = own.map(
      ({ predicate, target, count }) => `${clip(predicate, 80)} ${shortName(target)} ${count}`,
    );
    return `${shortName(source)}: ${some(ends, MAX_NAMES_OF_A_TYPE)}`;
  });
  return [
    ...section('Attributes in use:', attributeLines, MAX_ATTRIBUTE_BYTES),
    ...section('Links in use (source type: predicate, target type, count):', tripleLines, MAX_TRIPLE_BYTES),
  ];
}

/** Drops the layer from `layer.type`, unless two layers have a type of that name. */
function typeNamer(ids: readonly string[]): (id: string) => string {
  const bare = (id: string) => id.slice(id.indexOf('.') + 1);
  const uses = countBy(new Set(ids), bare);
  return (id) => clip(uses[bare(id)] === 1 ? bare(id) : id, 80);
}

function section(heading: string, lines: readonly string[], maxBytes: number): string[] {
  const shown: string[] = [];
  let bytes = 0;
  for (const line of lines) {
    bytes += Buffer.byteLength(line);
    if (bytes > maxBytes) break;
    shown.push(line);
  }
  if (shown.length < lines.length)
    shown.push(`and ${lines.length - shown.length} more types; spec or sql gives the rest`);
  return lines.length === 0 ? [] : [heading, ...indent(shown)];
}
