/** The repairs that the Problems panel offers. */
import type { ModelContext } from '../../analysis/modelContext';
import { sourcesOf } from '../../analysis/sourceStates';
import { writtenIn } from '../../model/types';
import { propose } from '../../proposals/propose';
import { repairFinding } from '../../proposals/sync/planSync';
import type { Operation } from '../../protocol/proposal';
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
    if (change && problems.length === 0)
      repairs.push({ title: `${change.details[0] ?? change.summary}…`, operations });
  }
  return repairs;
}
