/** Turns drift into operations, with no agent. What would be a guess is left open. */
import { codeExtents } from '../../analysis/codeElements';
import { uncoveredFiles } from '../../analysis/drift/uncoveredFiles';
import { unmodelledLinks, type UnmodelledLink } from '../../analysis/drift/unmodelledLinks';
import { surveySources, type LostSource } from '../../analysis/lostSources';
import { lostSourceText } from '../../analysis/lostSourceText';
import type { ModelContext } from '../../analysis/modelContext';
import { sourcesOf, type SourceReference } from '../../analysis/sourceStates';
import { groupBy } from '../../base/collections';
import { count } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import { normalizeSourcePath } from '../../model/sourcePath';
import type { Element } from '../../model/types';
import type { OpenQuestion, Operation, UpdateOperation } from '../../protocol/proposal';
import { repairSource, type SourceRepair } from './repairSource';
import { SymbolHistory } from './symbolHistory';

export interface SyncPlan {
  operations: Operation[];
  open: OpenQuestion[];
  /** Why git's history could not be used in full. */
  note: string | undefined;
}

export async function planSync(context: ModelContext, index: CodeIndex): Promise<SyncPlan> {
  const { lost, note } = await surveySources(context, context.model.elements, index);
  const { updates, unrepaired } = await repairAll(context, lost);
  const operations: Operation[] = [...updates.values()];
  const open = [...groupBy(unrepaired, ({ element }) => element)].map(([element, sources]) =>
    openSource(element, sources),
  );

  // Links are sought from the repaired sources, so that a second sync finds none that this one could have.
  const extents = await codeExtents(
    context,
    index,
    (element) => updates.get(element)?.sources ?? sourcesOf(element),
  );
  for (const link of await unmodelledLinks(context, index, extents)) {
    if (link.suggestion && !link.isAmbiguous)
      operations.push({ op: 'link', ...link.suggestion, reason: evidenceOf(link) });
    else if (link.canBeModelled) open.push(openLink(link));
  }
  const repointed = new Set(
    [...updates.values()].flatMap(({ sources = [] }) => sources.map(({ file }) => normalizeSourcePath(file))),
  );
  const isRepointed = (file: string) =>
    file.split('/').some((_, depth, parts) => repointed.has(parts.slice(0, depth + 1).join('/')));
  for (const { file, lines, symbols } of uncoveredFiles(context, index).uncovered) {
    if (!isRepointed(file))
      open.push({
        summary: `No element covers ${file} (${count(lines, 'line')}: ${symbols.join(', ')}).`,
        file,
      });
  }
  return { operations, open, note };
}

/** The operations that mend one finding of `check`, as a sync would. Empty where that would be a guess. */
export async function repairFinding(
  context: ModelContext,
  finding: { id?: string; source?: SourceReference },
): Promise<Operation[]> {
  const element = finding.id === undefined ? undefined : context.model.resolve(finding.id);
  if (!element || !finding.source) return [];
  const { file, symbol } = finding.source;
  const { lost } = await surveySources(context, [element]);
  const { updates } = await repairAll(
    context,
    lost.filter(({ source }) => source.file === file && source.symbol === symbol),
  );
  return [...updates.values()];
}

async function repairAll(context: ModelContext, lost: readonly LostSource[]) {
  const history = new SymbolHistory(context);
  const updates = new Map<Element, UpdateOperation>();
  const unrepaired: LostSource[] = [];
  for (const [element, sources] of groupBy(lost, (each) => each.element)) {
    const repairs = new Map<SourceReference, SourceRepair>();
    for (const each of sources) {
      context.signal?.throwIfAborted();
      // An update cannot rewrite an ad hoc key, nor reach an element whose id another has taken.
      const isWritable =
        element.sources.includes(each.source) && context.model.resolve(element.id) === element;
      const repair = isWritable ? await repairSource(context, history, each) : undefined;
      if (repair) repairs.set(each.source, repair);
      else unrepaired.push(each);
    }
    if (repairs.size > 0) updates.set(element, updateOf(element, repairs));
  }
  return { updates, unrepaired };
}

/** An update replaces all of an element's sources, so it repeats those that stay. */
function updateOf(element: Element, repairs: ReadonlyMap<SourceReference, SourceRepair>): UpdateOperation {
  const sources = element.sources
    .map((source) => repairs.get(source)?.reference ?? source)
    .map(({ file, symbol }) => ({ file, ...(symbol !== undefined && { symbol }) }));
  return {
    op: 'update',
    id: element.id,
    sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
    reason: [...new Set([...repairs.values()].map(({ evidence }) => evidence))].join(' '),
  };
}

function evidenceOf({ file, line, imported, useLine }: UnmodelledLink): string {
  const use = useLine === line ? '' : `, and uses it at line ${useLine}`;
  return `${file}:${line} imports ${imported ?? 'its code'}${use}.`;
}

function openSource(element: Element, lost: readonly LostSource[]): OpenQuestion {
  const faults = lost.map((each, index) => `${index === 0 ? element.id : 'It also'} ${lostSourceText(each)}`);
  return { summary: faults.join(' '), element: element.id, file: lost[0]?.source.file };
}

function openLink(link: UnmodelledLink): OpenQuestion {
  const doubt = link.suggestion
    ? 'Other elements point at the same code, so the link may be theirs.'
    : 'No predicate is known to be allowed for that between their types.';
  return {
    summary: `${link.source} uses ${link.target}: ${evidenceOf(link)} ${doubt}`,
    element: link.source,
    file: link.file,
  };
}
