/** Turns a name in a query's input into types of the spec, or into an error that suggests what was meant. */
import { nearestNames } from '../../base/nearestNames';
import { clip, some } from '../../base/text';
import { canonicalLayer } from '../../model/layers';
import type { Model } from '../../model/model';
import { foldType, type Spec, type SpecType } from '../../model/spec/spec';
import { QueryError } from '../errors';
import { damageHint } from './damage';

/** One type, or all those of a layer. */
export interface TypeSelection {
  types: readonly SpecType[];
  isLayer: boolean;
}

/** Takes a layer, a type, `layer.type`, or an element's id, UUID or unique name. */
export function selectTypes(spec: Spec, model: Model, written: string): TypeSelection {
  const text = written.trim();
  const layer = canonicalLayer(text);
  if (spec.typesIn(layer).length > 0 || model.layers.some(({ id }) => id === layer))
    return { types: spec.typesIn(layer), isLayer: true };

  const types = typesMatching(spec, model, text);
  if (types.length === 1) return { types, isLayer: false };
  if (types.length > 1) {
    const ids = types.map(({ id }) => id);
    throw new QueryError(
      'not-found',
      `"${clip(text)}" is a type of several layers. Give one of: ${some(ids, 13)}.`,
    );
  }
  const names = spec.types.map(({ type }) => type);
  const nearest = nearestNames(foldType(text.slice(text.indexOf('.') + 1)), names, 8)
    .flatMap((name) => spec.typesNamed(name))
    .map(({ id }) => id);
  const cause =
    spec.origin === 'model'
      ? `No spec was found in .dr/spec or in an installed dr, and the model uses no type "${clip(text)}".`
      : `The spec has no type "${clip(text)}".`;
  const advice = nearest.length > 0 ? ` The nearest are: ${some(nearest, 8)}.` : '';
  throw new QueryError(
    'not-found',
    `${cause}${advice} With no type, spec lists them all.${damageHint(model)}`,
  );
}

function typesMatching(spec: Spec, model: Model, text: string): readonly SpecType[] {
  const [, layer, name = text] = /^([^.]+)\.([^.]+)$/.exec(text) ?? [];
  for (const spelling of [name, name.replace(/s$/, ''), name.replace(/es$/, ''), name.replace(/ies$/, 'y')]) {
    const types = spec.typesNamed(spelling).filter((type) => !layer || type.layer === canonicalLayer(layer));
    if (types.length > 0) return types;
  }
  const resolved = model.resolve(text);
  const elements = resolved ? [resolved] : model.named(text);
  return [...new Set(elements.flatMap((element) => spec.typeOf(element) ?? []))];
}
