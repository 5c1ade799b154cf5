/** The elements that a file or folder implements. */
import path from 'node:path';
import * as z from 'zod/mini';
import { groupBy } from '../../base/collections';
import { normalizeSourcePath } from '../../model/sourceIndex';
import { refOf } from '../../model/types';
import type { FileMatch } from '../../workspace/sources';
import type { ModelContext } from '../../analysis/modelContext';
import { pageOf, pageText } from '../render/page';
import { defineQuery, described, text, usualInputs } from '../kit/query';
import { clip, count, some } from '../../base/text';
import { byLayer, elementText } from '../render/modelText';

type Match = Omit<FileMatch, 'relation'> & { relation: FileMatch['relation'] | 'name' };

const NOTES = { exact: '', inside: '', around: ' (a folder around it)', name: ' (matched by name)' };

export const source = defineQuery({
  name: 'source',
  summary: 'What a file or folder implements',
  description:
    'The elements that a source file or folder implements, by their source references. Follow with impact to see what hangs on them.',
  schema: z.strictObject({
    file: described(
      text(),
      "A file or folder: absolute, relative to the model's root or the git root, or a bare file name",
    ),
    ...usualInputs,
  }),
  traits: { readsOnlyModel: true, pathInputs: ['file'] },
  positional: ['file'],
  examples: ['src/watering/valveController.ts', 'src/sensors'],

  run(context, input) {
    const { model, sources } = context;
    const groups = [...groupBy(matchesOf(context, input.file), ({ element }) => element)];
    return {
      file: input.file,
      exists: sources.resolve(input.file) !== undefined,
      ...pageOf(groups, input, ([element, matches]) => ({
        ...refOf(element),
        description: clip(element.description, 240),
        relation: matches[0]?.relation ?? 'exact',
        sources: [...new Set(matches.map((match) => match.source))],
      })),
      elements: model.elements.length,
      elementsWithSource: model.elements.filter(
        (element) => element.sources.length + element.sourceHints.length > 0,
      ).length,
    };
  },

  render(data) {
    const file = clip(data.file);
    if (data.total === 0) {
      const absent = data.exists ? '' : " There is no such path under the model's root or the git root.";
      return `No element points at ${file}.${absent} ${data.elementsWithSource} of ${count(data.elements, 'element')} name source files; search may find it by its name or subject.`;
    }
    return pageText(data, (items) => [
      `${file} implements ${count(data.total, 'element')}.`,
      ...byLayer(items, (item) => [
        `${elementText(item)}: ${some(
          item.sources.map(({ file, symbol }) => (symbol ? `${file} (${symbol})` : file)),
          5,
        )}${NOTES[item.relation]}`,
        ...(item.description ? [`  ${item.description}`] : []),
      ]),
    ]);
  },
});

function matchesOf({ model, sources }: ModelContext, written: string): Match[] {
  const relative = normalizeSourcePath(written);
  const existing = sources.resolve(written);
  const absolute = existing ?? (path.isAbsolute(written) ? written : undefined);
  const files = absolute === undefined ? sources.bases.map((base) => path.join(base, relative)) : [absolute];
  const matches: Match[] = files.flatMap((file) => [
    ...sources.covering(model, file),
    ...sources.within(model, file),
  ]);
  if (matches.length > 0 || absolute !== undefined)
    return matches.sort((a, b) => Number(a.relation === 'around') - Number(b.relation === 'around'));
  const ending = `/${relative.toLowerCase()}`;
  return model.sourceIndex
    .where((known) => `/${known.toLowerCase()}`.endsWith(ending))
    .map((match) => ({ ...match, relation: 'name' }));
}
