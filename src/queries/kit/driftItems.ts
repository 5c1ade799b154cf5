/** The items of the `drift` query. In each, `file` and `line` are a place in the code. */
import path from 'node:path';
import { codeExtents } from '../../analysis/codeElements';
import type { SuggestedLink } from '../../analysis/drift/dependencyPredicates';
import { uncoveredFiles, type UncoveredFile } from '../../analysis/drift/uncoveredFiles';
import { unmodelledLinks } from '../../analysis/drift/unmodelledLinks';
import { unsupportedLinks } from '../../analysis/drift/unsupportedLinks';
import { sourcePathOf } from '../../analysis/lostPaths';
import type { LostSource } from '../../analysis/lostSources';
import { lostSourceText } from '../../analysis/lostSourceText';
import type { ModelContext } from '../../analysis/modelContext';
import { count } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import { refOf, writtenIn } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { leadsOf, type SourceLeads } from './findings';

export const DRIFT_KINDS = [
  'missing-source',
  'missing-symbol',
  'uncovered',
  'unmodelled-link',
  'unsupported-link',
] as const;

/** Where the model says what the code does not bear out. */
interface ModelPlace {
  modelFile: string;
  modelLine: number;
}

export interface LostSourceItem extends ElementRef, SourceLeads, ModelPlace {
  kind: 'missing-source' | 'missing-symbol';
  message: string;
  file: string;
  symbol?: string;
}

export interface UncoveredItem extends UncoveredFile {
  kind: 'uncovered';
  message: string;
}

export interface UnmodelledLinkItem {
  kind: 'unmodelled-link';
  message: string;
  source: string;
  target: string;
  file: string;
  line: number;
  /** The link that would model it, where the spec allows one. */
  suggestion?: SuggestedLink;
}

export interface UnsupportedLinkItem extends ModelPlace {
  kind: 'unsupported-link';
  message: string;
  source: string;
  predicate: string;
  target: string;
  /** The file that would hold the import. */
  file: string;
  /** Set when the code has the import the other way round. */
  isReversed?: true;
}

export type DriftItem = LostSourceItem | UncoveredItem | UnmodelledLinkItem | UnsupportedLinkItem;

export function lostSourceItem(lost: LostSource): LostSourceItem {
  const { element, source, status } = lost;
  return {
    kind: status.state === 'file-gone' ? 'missing-source' : 'missing-symbol',
    message: `${element.id} ${lostSourceText(lost)}`,
    ...refOf(element),
    file: source.file,
    ...(source.symbol !== undefined && { symbol: source.symbol }),
    ...leadsOf(lost),
    modelFile: writtenIn(element),
    modelLine: source.line,
  };
}

/**
 * The items that only the index can show. `sourceFiles` counts the files that could have an element, and
 * `inexpressibleLinks` the dependencies that are left out as the spec lets no link join their types.
 */
export async function itemsFromIndex(
  context: ModelContext,
  index: CodeIndex,
): Promise<{ items: DriftItem[]; sourceFiles: number; inexpressibleLinks: number }> {
  const extents = await codeExtents(context, index);
  const { uncovered, sourceFiles } = uncoveredFiles(context, index);

  const links = await unmodelledLinks(context, index, extents);
  const unmodelled = links
    .filter(({ canBeModelled }) => canBeModelled)
    .map(({ source, target, file, line, imported, suggestion }): UnmodelledLinkItem => ({
      kind: 'unmodelled-link',
      message: `${source} uses ${target}: ${file}:${line} imports ${imported ?? 'its code'}.`,
      source,
      target,
      file,
      line,
      ...(suggestion && { suggestion }),
    }));
  const unsupported = unsupportedLinks(context, index, extents).map(
    ({ link, user, isReversed }): UnsupportedLinkItem => {
      const { source, predicate, target } = link;
      const file = sourcePathOf(context, path.join(index.root, extents.of(user)[0]?.path ?? ''));
      const fault = isReversed ? 'the import runs the other way' : `${file} does not import the other's code`;
      const message = `${source} --${predicate}--> ${target}: ${fault}.`;
      return {
        kind: 'unsupported-link',
        message,
        source,
        predicate,
        target,
        file,
        ...(isReversed && { isReversed }),
        modelFile: link.file,
        modelLine: link.line,
      };
    },
  );
  return {
    items: [...uncovered.map((each) => uncoveredItem(index, each)), ...unmodelled, ...unsupported],
    sourceFiles,
    inexpressibleLinks: links.length - unmodelled.length,
  };
}

function uncoveredItem(index: CodeIndex, uncovered: UncoveredFile): UncoveredItem {
  const { file, lines, importers, symbols } = uncovered;
  const imported = index.resolvesImports(file) ? `, imported by ${count(importers, 'file')}` : '';
  const message = `${file}: ${count(lines, 'line')}${imported} (${symbols.join(', ')}).`;
  return { kind: 'uncovered', message, ...uncovered };
}
