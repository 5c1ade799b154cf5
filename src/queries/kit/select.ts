/** Turns the names in a query's input into elements, or into an error that suggests what was meant. */
import { canonicalLayer } from '../../model/layers';
import type { Model } from '../../model/model';
import { foldType } from '../../model/spec/spec';
import type { Element } from '../../model/types';
import { QueryError } from '../errors';
import { clip, some } from '../../base/text';
import { damageHint } from './damage';
import { requireLayerPresent, vanishedLayerNotes } from './vanished';
import { elementText } from '../render/modelText';

/** Takes an id, a UUID or a unique name. */
export function requireElement(model: Model, written: string): Element {
  const text = written.trim();
  const resolved = model.resolve(text);
  const matches = resolved ? [resolved] : model.named(text);
  if (matches[0] && matches.length === 1) return matches[0];
  const quoted = `"${clip(text)}"`;
  const listed = (elements: readonly Element[]) => `\n  ${some(elements.map(elementText), 10, '\n  ')}`;
  if (matches.length > 1)
    throw new QueryError(
      'not-found',
      `${matches.length} elements are named ${quoted}. Give one of these ids:${listed(matches)}`,
    );

  const isIn = (other: Model) =>
    other !== model && (other.resolve(text) ?? other.named(text)[0]) !== undefined;
  const changeset = `the active changeset "${clip(model.activeChangeset?.name ?? '')}"`;
  if (isIn(model.base))
    throw new QueryError(
      'not-found',
      `${quoted} is deleted or renamed by ${changeset}. Repeat with "base" to see it.`,
    );
  if (isIn(model.projected))
    throw new QueryError(
      'not-found',
      `${quoted} exists only in ${changeset}. Repeat without "base" to see it.`,
    );
  const nearest = model.nearest(text);
  const advice = nearest.length > 0 ? `The nearest are:${listed(nearest)}` : 'Try search, or list.';
  throw new QueryError(
    'not-found',
    `No element has the id, UUID or name ${quoted}. ${[...vanishedLayerNotes(model), advice].join(' ')}${damageHint(model)}`,
  );
}

export function requireLayer(model: Model, written: string): string {
  const layer = canonicalLayer(written);
  if (model.inLayer(layer).length > 0 || model.layers.some(({ id }) => id === layer)) return layer;
  const layers = some(
    model.layers.map(({ id }) => id),
    30,
  );
  const type = ofType(model.elements, written)[0]?.type;
  const hint =
    type === undefined ? '' : ` For elements of that type, give the option type "${clip(type, 80)}".`;
  throw new QueryError(
    'usage',
    `This model has no layer "${clip(written)}".${hint} Its layers are: ${layers}.${damageHint(model)}`,
  );
}

export function selectElements(model: Model, filter: { layer?: string; type?: string }): readonly Element[] {
  const layer = filter.layer === undefined ? undefined : requireLayer(model, filter.layer);
  const candidates = layer === undefined ? model.elements : model.inLayer(layer);
  if (candidates.length === 0) requireLayerPresent(model, layer);
  if (filter.type === undefined || candidates.length === 0) return candidates;
  const matches = ofType(candidates, filter.type);
  if (matches.length > 0) return matches;
  requireLayerPresent(model, layer);
  const types = some([...new Set(candidates.map(({ type }) => type))].sort(), 100);
  throw new QueryError(
    'not-found',
    `No element${layer ? ` of ${layer}` : ''} has the type "${clip(filter.type)}". The types in use are: ${types}.${damageHint(model)}`,
  );
}

/** A type matches in any case, with or without separators or a plural `s`, and by the middle part of an id. */
function ofType(candidates: readonly Element[], written: string): Element[] {
  const wanted = foldType(written);
  for (const spelling of new Set([
    wanted,
    wanted.replace(/s$/, ''),
    wanted.replace(/es$/, ''),
    wanted.replace(/ies$/, 'y'),
  ])) {
    const matches = candidates.filter(
      ({ id, type }) => foldType(type) === spelling || foldType(id.split('.')[1] ?? '') === spelling,
    );
    if (matches.length > 0) return matches;
  }
  return [];
}
