/** Judges the ids, relations and symbols that an answer names. */
import { readFile, stat } from 'node:fs/promises';
import { symbolLocator, type SymbolLocator } from '../../analysis/symbols/locateSymbol';
import { decodeText } from '../../base/decodeText';
import { MAX_SOURCE_BYTES } from '../../code/fileKinds';
import type { Relation } from '../../protocol/references/mentions';
import { isUuid } from '../../base/uuid';
import { layerPrefix } from '../../model/layers';
import type { Model } from '../../model/model';
import type { ElementCard } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import { shortCard } from './cards';

/** `card` is the element if it was found, else the nearest one. */
export interface IdVerdict {
  found: boolean;
  card?: ElementCard;
}

/** What an invented id would have as its type, in a layer where the model has no such elements yet. */
const USUAL_TYPES: Record<string, RegExp | undefined> = {
  motivation: /^[a-z-]+$/,
  business: /(capability|process|service|actor|role|function|event|object)$/,
  product: /(persona|capability|feature|milestone)$/,
  security: /(actor|role|policy|threat|permission|countermeasure)$/,
  application: /(component|service|interface|event|function|process)$/,
  technology: /(platform|framework|node|software|service|artifact|device)$/,
  api: /(operation|endpoint|schema|pathitem)$/,
  'data-model': /^[a-z-]+$/,
  'data-store': /^[a-z-]+$/,
  ux: /(view|component|screen|state)$/,
  navigation: /(route|guard|flow)$/,
  apm: /(trace|span|metric|log|alert|dashboard)$/,
  testing: /(target|partition|sketch|case|suite|test)$/,
};

/** Text that ends like a file or a host is not taken for an id unless it is one. */
const NOT_A_SLUG =
  /\.([cm]?[jt]sx?|json|ya?ml|md|py|go|rs|rb|java|kt|cs|php|html?|s?css|xml|toml|txt|sql|sh|vue|svelte|proto|properties|conf|com|org|net|io|dev|ai|co|uk|de|gov|edu|local|internal)$/;
/** Finding the nearest reads the whole model. */
const MAX_NEAREST = 30;

/** Returns undefined for text that neither is an id nor sets out to be one. */
export function judgeIds({ model }: ModelContext, texts: string[]): (IdVerdict | undefined)[] {
  let misses = 0;
  return texts.map((text) => {
    const element = model.resolve(text);
    if (element) return { found: true, card: shortCard(model, element) };
    // An answer about the active changeset rightly names what it deletes.
    const removed = model.removed.find(({ id }) => id === model.base.resolve(text)?.id);
    if (removed) return { found: true, card: shortCard(model.base, removed) };
    if (isUuid(text)) return { found: false };
    if (!meansToBeId(model, text)) return undefined;
    const [nearest] = misses++ < MAX_NEAREST ? model.nearest(text, 1) : [];
    return { found: false, card: nearest && shortCard(model, nearest) };
  });
}

/** A link counts as written, or backwards under its inverse label, with or without the active changeset. */
export function judgeRelations({ model, base }: ModelContext, relations: Relation[]): boolean[] {
  return relations.map(
    (relation) => isLinked(model, relation) || (base !== model && isLinked(base, relation)),
  );
}

export interface SymbolInFile {
  /** An absolute path, which the caller has found to be inside the workspace. */
  file: string;
  symbol: string;
}

export type SymbolVerdict =
  { state: 'found'; line: number } | { state: 'missing' | 'unchecked'; reason: string };

export async function judgeSymbols(
  _context: ModelContext,
  symbols: SymbolInFile[],
): Promise<SymbolVerdict[]> {
  const locators = new Map<string, SymbolLocator | undefined>();
  for (const { file } of symbols) {
    if (!locators.has(file)) locators.set(file, await locatorFor(file).catch(() => undefined));
  }
  return symbols.map(({ file, symbol }) => {
    const location = locators.get(file)?.(symbol);
    if (!location)
      return { state: 'unchecked', reason: 'The file is too large, or could not be read as text.' };
    if (location.outcome === 'found') return { state: 'found', line: location.line };
    const isGone = location.outcome === 'gone' || (location.outcome === 'partial' && location.isGone);
    return { state: isGone ? 'missing' : 'unchecked', reason: location.reason };
  });
}

async function locatorFor(file: string): Promise<SymbolLocator | undefined> {
  const stats = await stat(file);
  const text =
    stats.isFile() && stats.size <= MAX_SOURCE_BYTES ? decodeText(await readFile(file)) : undefined;
  return text === undefined ? undefined : symbolLocator(file, text);
}

function isLinked(model: Model, relation: Relation): boolean {
  // One end may dangle: the link is still written in the model, and that end is marked by itself.
  const [from, to] = [
    model.resolve(relation.from)?.id ?? relation.from,
    model.resolve(relation.to)?.id ?? relation.to,
  ];
  const said = stem(relation.predicate);
  const opposite = stem(model.predicates.inverse(relation.predicate));
  return model.linksOf(model.resolve(from) ? from : to).some(({ source, predicate, target }) => {
    if (source === from && target === to && stem(predicate) === said) return true;
    if (source !== to || target !== from) return false;
    return stem(model.predicates.inverse(predicate)) === said || stem(predicate) === opposite;
  });
}

/** `x-depends-on`, `relationships.depends_on` and `dependsOn` are one predicate, as are `influence` and `influences`. */
function stem(predicate: string | undefined): string | undefined {
  return predicate?.toLowerCase().replace(/^(?:.*\.)?(?:x-)?|[_-]|s$/g, '');
}

function meansToBeId(model: Model, text: string): boolean {
  if (!/^[\p{L}\p{M}\p{N}_.-]+$/u.test(text) || NOT_A_SLUG.test(text)) return false;
  if (/[_.-]$/.test(text) || namesMember(model, text)) return false;
  const { prefixes, slugs } = shapesOf(model);
  if (prefixes.has(prefixOf(text) ?? '')) return true;
  const layer = layerPrefix(text);
  if (layer === undefined || !(layer in USUAL_TYPES || model.inLayer(layer).length > 0)) return false;
  const [, type = '', ...rest] = text.split('.');
  const slug = rest.join('.');
  // Capitals are the mark of code, as in `api.client.fetchAll`.
  if (/\p{Lu}/u.test(text) || rest.length > 1) return false;
  return slug.includes('-') || slugs.has(`${layer} ${slug}`) || (USUAL_TYPES[layer]?.test(type) ?? false);
}

/** A field of an element, as in `data-model.schema.order.total`. */
function namesMember(model: Model, text: string): boolean {
  return [...text.matchAll(/\./g)].slice(2).some(({ index }) => model.resolve(text.slice(0, index)));
}

const shapes = new WeakMap<Model, { prefixes: Set<string>; slugs: Set<string> }>();

/** How this model's ids begin and end. */
function shapesOf(model: Model) {
  const known = shapes.get(model) ?? {
    prefixes: new Set(model.elements.flatMap(({ id }) => prefixOf(id) ?? [])),
    slugs: new Set(model.elements.map(({ id, layer }) => `${layer} ${id.slice(id.lastIndexOf('.') + 1)}`)),
  };
  shapes.set(model, known);
  return known;
}

const HYPHENATED = new RegExp(`^(?:${Object.keys(USUAL_TYPES).join('|')})-[a-z]+-(?=[^.]+$)`);

/** `layer.type.`, or the `layer-type-` of the early JSON layout. */
function prefixOf(id: string): string | undefined {
  return (layerPrefix(id) === undefined ? HYPHENATED : /^[^.]+\.[^.]+\./).exec(id)?.[0];
}
