/** Where the model and the code disagree, as a pull-request comment. */
import { DRIFT_KINDS, type DriftItem } from '../kit/driftItems';
import type { Page } from '../render/page';
import { bullets, listSection, pageNote, prose } from './markdownParts';

interface DriftReport extends Page<DriftItem> {
  summary: { byKind: Record<string, number> };
}

/** `summaryLines` say how much there is, and what could not be checked. */
export function driftMarkdown(
  data: DriftReport,
  summaryLines: readonly string[],
  headings: Record<DriftItem['kind'], string>,
): string[] {
  const sections = DRIFT_KINDS.flatMap((kind) => {
    const lines = data.items.filter((item) => item.kind === kind).map(({ message }) => prose(message, 1000));
    const total = data.summary.byKind[kind] ?? 0;
    return listSection(
      `${headings[kind]} (${lines.length < total ? `${lines.length} of ` : ''}${total})`,
      lines,
    );
  });
  return [
    '### Drift between the model and the code',
    bullets(summaryLines.map((line) => prose(line, 1000))),
    ...sections,
    ...pageNote(data),
  ];
}
