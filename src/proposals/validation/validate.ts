/** Checks a batch of operations, and returns every problem at once. */
import type { ModelContext } from '../../analysis/modelContext';
import { isRecord } from '../../base/collections';
import { canonicalLayer } from '../../model/layers';
import { foldName } from '../../model/model';
import { foldType } from '../../model/spec/spec';
import { textOf } from '../../model/syntax/node';
import type {
  AddOperation,
  Operation,
  ProposalProblem,
  ProposedChange,
  WarningCause,
} from '../../protocol/proposal';
import { Draft, isLiving } from '../draft';
import { elementId } from '../naming';
import { parseOperation } from '../operations';
import { missingAttributes } from './attributeRules';
import { cardinalityProblems } from './cardinalityRules';
import { DraftBuilder } from './draftBuilder';
import { judgeSources } from './sourceRules';
import { checkedText } from './specRules';

export interface Validation {
  draft: Draft;
  problems: ProposalProblem[];
  warningCauses: WarningCause[];
  changes: ProposedChange[];
  checked: string;
}

interface NumberedOperation {
  operation: Operation;
  index: number;
}

export async function validate(
  context: ModelContext,
  given: readonly unknown[],
  now: string,
): Promise<Validation> {
  const spec = await context.spec;
  const draft = new Draft(context.model);
  const builder = new DraftBuilder(draft, spec, now);
  const { problems } = builder;

  const operations: NumberedOperation[] = [];
  const unmadeNames = new Set<string>();
  given.forEach((value, index) => {
    const { operation, faults } = parseOperation(value);
    problems.push(...faults.map((message) => ({ operation: index, message })));
    if (operation) operations.push({ operation, index });
    else if (isRecord(value) && value.op === 'add') unmadeNames.add(foldName(textOf(value.name) ?? ''));
  });
  for (const { operation, index } of inWorkingOrder(draft, operations)) {
    // An operation is not blamed for naming an element whose addition could not be read.
    if (!namesIn(operation).some((name) => unmadeNames.has(foldName(name)))) builder.make(operation, index);
  }

  for (const [element, index] of builder.editedBy) {
    const type = isLiving(element) ? spec.typeOf(element) : undefined;
    const missing = type ? missingAttributes(type, element.data.attributes, element.original?.data) : [];
    const owner = element.original ? ` (of ${element.id})` : '';
    problems.push(
      ...missing.map((message) => ({ operation: element.addedBy ?? index, message: message + owner })),
    );
  }
  problems.push(...cardinalityProblems(spec, draft));
  const sources = await judgeSources(context, builder.newSources);
  const warnings = [...builder.warnings, ...sources.warnings];

  return {
    draft,
    problems: [...problems, ...sources.problems].sort((a, b) => (a.operation ?? 0) - (b.operation ?? 0)),
    warningCauses: warnings.map(([warning, causes]) => ({ warning, operations: [...new Set(causes)] })),
    changes: builder.changes.sort((a, b) => a.operation - b.operation),
    checked: checkedText(spec),
  };
}

/** Returns the operations in their own order, except that one which names an element added later follows the last addition. */
function inWorkingOrder(draft: Draft, operations: readonly NumberedOperation[]): NumberedOperation[] {
  const lastAddition = operations.findLast(({ operation }) => operation.op === 'add')?.index ?? -1;
  const addedAt = new Map<string, number>();
  for (const { operation, index } of operations.toReversed()) {
    if (operation.op !== 'add') continue;
    addedAt.set(foldName(operation.name), index);
    addedAt.set(plannedId(operation), index);
  }
  const waits = ({ operation, index }: NumberedOperation) =>
    namesIn(operation).some(
      (name) => !draft.model.resolve(name) && (addedAt.get(foldName(name)) ?? -1) > index,
    );
  const rank = (numbered: NumberedOperation) => (waits(numbered) ? lastAddition + 0.5 : numbered.index);
  const ranked = operations.map((numbered) => ({ numbered, rank: rank(numbered) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ numbered }) => numbered);
}

function plannedId({ id, layer, type, name }: AddOperation): string {
  return id ?? elementId(canonicalLayer(layer), foldType(type), name);
}

/** A delete or an unlink is never moved, since it may make room for the addition. */
function namesIn(operation: Operation): string[] {
  if (operation.op === 'link') return [operation.source, operation.target];
  return operation.op === 'update' ? [operation.id] : [];
}
