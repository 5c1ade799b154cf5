/** The repairs that the Problems panel and a review's to-do list offer. */
import { suggestLink } from '../../analysis/drift/dependencyPredicates';
import { explainLostPaths } from '../../analysis/lostPaths';
import type { ModelContext } from '../../analysis/modelContext';
import type { CodeGoneTodo, NewDependencyTodo, RepointTodo, Todo } from '../../analysis/review/todo';
import { sourcesOf } from '../../analysis/sourceStates';
import { normalizeSourcePath } from '../../model/sourcePath';
import { writtenIn, type Element } from '../../model/types';
import { sourceText } from '../../proposals/describeSources';
import { propose } from '../../proposals/propose';
import { repairFinding } from '../../proposals/sync/planSync';
import { proposePlan } from '../../proposals/sync/proposeSync';
import type { OpenQuestion, Operation, SourceInput } from '../../protocol/proposal';
import { todoText } from '../../queries/render/todoText';
import { relativePath } from '../../workspace/location';

export interface Repair {
  title: string;
  operations: Operation[];
}

/** The valid repairs of the sources and links that are written on one line of a model file. `file` is absolute. */
export async function repairsAt(
  context: ModelContext,
  place: { file: string; line: number },
): Promise<Repair[]> {
  const { model, location } = context;
  const file = relativePath(location.root, place.file);
  const candidates: Operation[][] = [];
  for (const element of model.elements.filter((each) => writtenIn(each) === file)) {
    for (const source of sourcesOf(element).filter(({ line }) => line === place.line)) {
      candidates.push(await repairFinding(context, { id: element.id, source }));
    }
  }
  for (const { source, predicate, target, ...link } of model.links) {
    if (!link.dangling || link.file !== file || link.line !== place.line) continue;
    candidates.push([
      { op: 'unlink', source, predicate, target, reason: 'It names an element that does not exist.' },
    ]);
  }

  const repairs: Repair[] = [];
  for (const operations of candidates.filter((each) => each.length > 0)) {
    const { problems, changes } = await propose(context, operations);
    const [change] = changes;
    if (!change || problems.length > 0) continue;
    const source = newSourceOf(context, operations);
    repairs.push({ title: source ? `Point at ${sourceText(source)}…` : `${change.summary}…`, operations });
  }
  return repairs;
}

/** The absolute path to which git shows that a source's file has moved. */
export async function movedSource(context: ModelContext, written: string): Promise<string | undefined> {
  const { lostPaths } = await explainLostPaths(context, [written]);
  const move = lostPaths.get(written)?.move;
  return move?.evidence === 'git' ? context.sources.resolve(move.to) : undefined;
}

function newSourceOf({ model }: ModelContext, [operation]: readonly Operation[]): SourceInput | undefined {
  if (operation?.op !== 'update') return undefined;
  const oldSources = model.resolve(operation.id)?.sources ?? [];
  return operation.sources?.find((source) => !oldSources.some((old) => isSameSource(old, source)));
}

/** Makes a proposal of a review's to-do list. What would be a guess is left open. */
export async function proposalForTodo(context: ModelContext, todo: readonly Todo[]) {
  const { model } = context;
  const spec = await context.spec;
  const updates = new Map<Element, { sources: SourceInput[]; reasons: string[] }>();
  const links = new Map<string, Operation>();
  const open: OpenQuestion[] = [];

  function replaceSource(element: Element, item: RepointTodo | CodeGoneTodo): boolean {
    const update = updates.get(element) ?? { sources: element.sources.map(sourceInput), reasons: [] };
    const index = update.sources.findIndex((source) => isSameSource(source, item.source));
    if (index < 0) return false;
    update.sources.splice(index, 1, ...(item.kind === 'repoint' ? [sourceInput(item.to)] : []));
    update.reasons.push(
      item.kind === 'repoint' ? 'The change moves this code.' : 'The change removes this code.',
    );
    updates.set(element, update);
    return true;
  }

  function addLink(element: Element, item: NewDependencyTodo): boolean {
    const target = model.resolve(item.target.id);
    const link = target && suggestLink(spec, element, target);
    if (link)
      links.set(JSON.stringify(link), {
        op: 'link',
        ...link,
        reason: `${item.file}:${item.line} imports it.`,
      });
    return link !== undefined;
  }

  function settle(item: Todo): boolean {
    if (!('element' in item)) return false;
    const element = model.resolve(item.element.id);
    if (!element) return false;
    if (item.kind === 'new-dependency') return addLink(element, item);
    return (item.kind === 'repoint' || item.hasOtherSources) && replaceSource(element, item);
  }

  for (const item of todo) {
    if (!settle(item)) open.push({ summary: todoText(item) });
  }
  const repairs = [...updates].map(([{ id }, { sources, reasons }]): Operation => ({
    op: 'update',
    id,
    sources,
    reason: [...new Set(reasons)].join(' '),
  }));
  return proposePlan(context, { operations: [...repairs, ...links.values()], open, note: undefined });
}

function sourceInput({ file, symbol }: SourceInput): SourceInput {
  return symbol === undefined ? { file } : { file, symbol };
}

function isSameSource(a: SourceInput, b: SourceInput): boolean {
  return normalizeSourcePath(a.file) === normalizeSourcePath(b.file) && a.symbol === b.symbol;
}
