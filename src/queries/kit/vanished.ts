/** What a query says of a layer whose files have gone. */
import { clip, count } from '../../base/text';
import type { Model } from '../../model/model';
import type { VanishedLayer } from '../../model/types';
import { QueryError } from '../errors';

const ADVICE =
  'If dr is rewriting the model, ask again; otherwise restore the files, or switch back to a branch that has them.';

/** Throws if a layer, or without one any layer, has vanished. For a selection that came out empty. */
export function requireLayerPresent(model: Model, layer?: string): void {
  const vanished = model.vanishedLayers.filter((each) => layer === undefined || each.layer === layer);
  if (vanished.length > 0) throw new QueryError('failure', `${vanished.map(describe).join(' ')} ${ADVICE}`);
}

export function vanishedLayerNotes({ vanishedLayers }: Model): string[] {
  return vanishedLayers.map((layer) => `(${vanishedLayerText(layer)})`);
}

export function vanishedLayerText(layer: VanishedLayer): string {
  return `${describe(layer)} So this may be incomplete.`;
}

function describe({ layer, elements, evidence }: VanishedLayer): string {
  const had = count(elements, 'element');
  const proof = evidence === 'manifest' ? `the manifest counts ${had} in it` : `it had ${had} when last read`;
  return `The files of the ${clip(layer, 80)} layer have vanished: ${proof}.`;
}
