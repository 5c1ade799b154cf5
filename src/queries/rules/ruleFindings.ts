/** Runs a model's rules. Each row that one returns is a finding, and so is a rule that cannot run. */
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import type { Model } from '../../model/model';
import { refOf, type Element, type Place } from '../../model/types';
import type { Cell } from '../../protocol/resultView';
import { statOf } from '../../workspace/disk';
import { relativePath } from '../../workspace/location';
import { isQueryError } from '../errors';
import type { Finding } from '../kit/findings';
import { NoCodeIndexError } from '../sql/codeTables';
import { readRules, type Rule } from './readRules';

export interface RuleResults {
  findings: Finding[];
  /** How many rules there are, and how many returned nothing from a whole model and a whole checkout. */
  total: number;
  passed: number;
  /** Why a rule was not checked, or may have passed by mistake. */
  notes: string[];
}

type RuleOutcome = Pick<RuleResults, 'findings' | 'notes'> & { isPassed: boolean };

const MAX_ROWS = 10_000;
const MAX_PATH_LENGTH = 1000;
const DAMAGE_NOTE = 'No rule counts as passed while a model file cannot be read in full.';

export async function ruleFindings(context: ModelContext): Promise<RuleResults> {
  const outcomes: RuleOutcome[] = [];
  for (const rule of readRules(context.location.root)) outcomes.push(await runRule(context, rule));
  const damage = context.model.damagedFiles.length > 0 && outcomes.length > 0 ? [DAMAGE_NOTE] : [];
  return {
    findings: outcomes.flatMap(({ findings }) => findings),
    total: outcomes.length,
    passed: outcomes.filter(({ isPassed }) => isPassed).length,
    notes: [...damage, ...new Set(outcomes.flatMap(({ notes }) => notes))],
  };
}

/** For a check of the rules alone, which would otherwise leave out the faults that keep them from passing. */
export function damageFindings(model: Model): Finding[] {
  return model.damage.map(({ file, line, message }) => ({
    kind: 'rule',
    file,
    line,
    message: `The rules cannot see all of this file. ${message}`,
  }));
}

async function runRule(context: ModelContext, rule: Rule): Promise<RuleOutcome> {
  const onRule = (message: string): Finding => ({
    kind: 'rule',
    rule: rule.file,
    file: rule.file,
    line: 1,
    message,
  });
  const broken = (cause: string) => ({
    findings: [onRule(`This rule cannot run. ${cause}`)],
    notes: [],
    isPassed: false,
  });
  if ('failure' in rule) return broken(rule.failure);

  const { runStatement } = await import('../sql/runStatement');
  try {
    const { columns, rows, total, hints, notes, isPartial } = await runStatement(context, {
      statement: rule.statement,
      limit: MAX_ROWS,
      offset: 0,
      expectsRows: false,
    });
    const findings = rows.map((row) => ({
      ...onRule(rowMessage(rule.message, row)),
      ...placeOf(context, columns, row),
    }));
    if (total > rows.length)
      findings.push(
        onRule(`This rule returned ${total - rows.length} more rows than the limit of ${MAX_ROWS}.`),
      );
    return {
      findings,
      notes: [...hints.map((hint) => `${rule.file}: ${hint}`), ...notes],
      isPassed: total === 0 && !isPartial && context.model.damagedFiles.length === 0,
    };
  } catch (error) {
    context.signal?.throwIfAborted();
    if (!isQueryError(error)) throw error;
    if (!(error instanceof NoCodeIndexError)) return broken(error.message);
    return { findings: [], notes: [`${rule.file} was not checked. ${error.message}`], isPassed: false };
  }
}

function rowMessage(message: string, row: readonly Cell[]): string {
  const cells = row.filter((cell) => cell !== null).map((cell) => clip(String(cell)));
  return cells.length === 0
    ? clip(message, 500)
    : `${clip(message, 500).replace(/[.:]$/, '')}: ${cells.join(', ')}`;
}

/** The place is that of the first cell to name an element or a file. The row's first element is attached either way. */
function placeOf(
  { model, sources, location }: ModelContext,
  columns: readonly string[],
  row: readonly Cell[],
): Partial<Finding> {
  const line = row[columns.findIndex((column) => column.toLowerCase() === 'line')];
  let element: Element | undefined;
  let place: Place | undefined;
  for (const cell of row) {
    if (typeof cell !== 'string' || cell.length > MAX_PATH_LENGTH) continue;
    element ??= model.resolve(cell);
    if (element) place ??= { file: element.file, line: element.line };
    const file = place ? undefined : sources.resolve(cell);
    if (file !== undefined && statOf(file)?.isFile()) {
      place = {
        file: relativePath(location.root, file),
        line: typeof line === 'number' ? Math.max(1, Math.trunc(line)) : 1,
      };
    }
  }
  return { ...place, ...(element && refOf(element)) };
}
