/** Reads the edited text back, so that an edit which would do more or less than the draft is never written. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { some } from '../../base/text';
import type { Model } from '../../model/model';
import { normalizeSourcePath } from '../../model/sourceIndex';
import type { SourceInput } from '../../protocol/proposal';
import { diskFiles } from '../../workspace/loading/fileSource';
import { loadModel } from '../../workspace/loading/modelLoader';
import { overlayFiles } from '../../workspace/loading/overlayFiles';
import type { ModelLocation } from '../../workspace/location';
import { endsOf, linkKey, resolvedLinkKey, type Draft } from '../draft';
import { isSameAsWritten } from '../text/sameValue';
import { WriteRefusal, type FileWrite } from './editedFiles';
import type { NetEffect } from './netEffect';
import { stagedUpdate } from './stageChanges';

const MAX_NAMED = 3;

/** Throws a `WriteRefusal` unless the files, once written, would give exactly the draft. */
export function verifyEdits(
  location: ModelLocation,
  draft: Draft,
  effect: NetEffect,
  writes: readonly FileWrite[],
): void {
  const edits = new Map(writes.map(({ file, after }) => [path.join(location.root, file), after]));
  const result = loadModel(location, overlayFiles(diskFiles, edits), draft.model);
  const written = writes.map(({ file }) => file);
  const faults = [
    ...result.damagedFiles.filter((file) => written.includes(file)),
    ...wrongElements(draft.model, effect, result),
    ...wrongLinks(draft, result),
  ];
  if (faults.length > 0) {
    throw new WriteRefusal(
      `DrBot cannot make this edit exactly: ${some(faults, MAX_NAMED)} would not come out as proposed. ` +
        `The usual causes are a YAML anchor that other entries share, a repeated id, and entries inside one pair of braces. ` +
        `Write those out plainly in ${some(written, MAX_NAMED)}, or make the change by hand.`,
    );
  }
  const dangled = new Set(draft.model.links.filter((link) => link.dangling).map(linkKey));
  const dangling = result.links.filter((link) => link.dangling && !dangled.has(linkKey(link)));
  if (dangling.length > 0) {
    const links = dangling.map((link) => `"${link.predicate}" of ${link.source} names ${link.target}`);
    throw new WriteRefusal(`${some(links, MAX_NAMED)}, which is no element. Name an element that exists.`);
  }
}

function wrongElements(model: Model, effect: NetEffect, result: Model): string[] {
  const touched = new Set([...effect.deleted, ...effect.updated.map(({ original }) => original)]);
  const updated = effect.updated.map((element) =>
    model.applied ? { ...element, data: stagedUpdate(element.original.data, element.data) } : element,
  );
  const untouched = model.elements.filter((element) => !touched.has(element));
  const expected = [
    ...untouched.map(({ id, data }) => ({ id, data, sources: undefined })),
    ...updated,
    ...effect.added,
  ];
  const unmatched = groupBy(result.elements, ({ id }) => id);
  const wrong: string[] = [];
  for (const { id, data, sources } of expected) {
    const candidates = unmatched.get(id) ?? [];
    const index = candidates.findIndex(
      (found) =>
        isSameAsWritten(found.data, data) && (!sources || sourcesKey(found.sources) === sourcesKey(sources)),
    );
    if (index >= 0) candidates.splice(index, 1);
    else wrong.push(id);
  }
  const spare = [...unmatched.values()].flat().map(({ id }) => id);
  return [...new Set([...wrong, ...spare])];
}

/** Inline links come and go with attributes, so of those only the removed ones are looked for. */
function wrongLinks({ model, addedLinks, removedLinks }: Draft, result: Model): string[] {
  const kept = model.links.filter((link) => link.via === 'declared' && !removedLinks.has(linkKey(link)));
  const expected = [...kept, ...[...addedLinks.values()].map(endsOf)];
  const wanted = new Set(expected.map((link) => resolvedLinkKey(result, link)));
  const found = new Set(result.links.map(linkKey));
  const spare = result.links
    .filter((link) => link.via === 'declared' || removedLinks.has(linkKey(link)))
    .map(linkKey)
    .filter((key) => !wanted.has(key));
  const lost = [...wanted].filter((key) => !found.has(key));
  return [...lost, ...spare].map((key) => `the link ${key.replaceAll('\n', ' ')}`);
}

function sourcesKey(sources: readonly SourceInput[]): string {
  return [...new Set(sources.map(({ file }) => normalizeSourcePath(file)))].join('\n');
}
