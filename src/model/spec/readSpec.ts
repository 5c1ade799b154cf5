/** Reads the files of `.dr/spec`, the installed spec. */
import { errorMessage } from '../../base/errors';
import { isRecord } from '../../base/collections';
import { canonicalLayer } from '../layers';
import { decode } from '../syntax/decode';
import { textOf } from '../syntax/node';
import type { Content } from '../syntax/parse';
import type { Layer, Problem } from '../types';

export interface SpecPart {
  /** Members that the spec does not give are empty. */
  readonly layer?: Layer;
  readonly inverses?: readonly (readonly [string, string])[];
  readonly problems: readonly Problem[];
}

/** These files are generated and large, so they get the native parser and no positions. */
export function readSpecFile(file: string, content: Content): SpecPart {
  let data: unknown;
  try {
    if ('failure' in content) throw new Error(content.failure);
    const { text, fault } = decode(content);
    if (fault) throw fault;
    data = JSON.parse(text);
  } catch (error) {
    const message = `This spec file cannot be read (${errorMessage(error)}), so built-in descriptions are used. Restore or delete it.`;
    return { problems: [{ kind: 'unreadable', file, line: 1, message }] };
  }
  if (!isRecord(data)) return { problems: [] };
  return { layer: readLayer(data.layer), inverses: readInverses(data.predicates), problems: [] };
}

function readLayer(data: unknown): Layer | undefined {
  const id = isRecord(data) ? textOf(data.id) : undefined;
  if (!isRecord(data) || id === undefined) return undefined;
  const description = textOf(data.description) ?? '';
  return {
    id: canonicalLayer(id),
    title: textOf(data.name)?.replace(/ Layer$/, '') ?? '',
    // Most specs describe a layer only as "Layer 6: API Layer", which says less than the built-in table.
    purpose: /^Layer \d+: [\w /-]+ Layer$/.test(description) ? '' : description,
    standard: (isRecord(data.inspired_by) ? textOf(data.inspired_by.standard) : undefined) ?? '',
  };
}

function readInverses(catalogue: unknown): [string, string][] {
  return Object.entries(isRecord(catalogue) ? catalogue : {}).flatMap(([key, entry]): [string, string][] => {
    if (!isRecord(entry)) return [];
    const inverse = textOf(entry.inverse);
    return inverse === undefined ? [] : [[textOf(entry.predicate) ?? key, inverse]];
  });
}
