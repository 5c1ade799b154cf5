/** Prints each figure beside its baseline and budget. */

export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** What `value` is compared with, in the same unit. */
  baseline?: { what: string; value: number };
  /** `timesFaster` and `timesAtMost` are against the baseline. `atMost` is in the figure's unit. */
  budget: { timesFaster: number } | { timesAtMost: number } | { atMost: number };
}

export type Report = (figure: Figure) => void;
export type Group = (report: Report) => Promise<void>;

/** Returns whether the budget was met. */
export function printFigure({ what, value, unit, baseline, budget }: Figure): boolean {
  const ratio = value / (baseline?.value ?? NaN);
  const [met, verdict] =
    'timesFaster' in budget
      ? [1 / ratio >= budget.timesFaster, `${round(1 / ratio)} times faster; budget ${budget.timesFaster}`]
      : 'timesAtMost' in budget
        ? [ratio <= budget.timesAtMost, `${round(ratio)} times; budget ${budget.timesAtMost}`]
        : [value <= budget.atMost, `budget ${budget.atMost} ${unit}`];
  const against = baseline ? `${baseline.what} ${round(baseline.value)} ${unit}: ` : '';
  console.log(
    `${met ? 'ok  ' : 'MISS'} ${what.padEnd(44)} ${`${round(value)} ${unit}`.padStart(10)}   ${against}${verdict}`,
  );
  return met;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function round(value: number): number {
  return value >= 100 ? Math.round(value) : Number(value.toPrecision(3));
}
