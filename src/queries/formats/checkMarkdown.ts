/** The findings of `check`, as a pull-request comment. */
import { groupBy } from '../../base/collections';
import { count } from '../../base/text';
import type { Finding } from '../kit/findings';
import type { Page } from '../render/page';
import { code, listSection, notesMarkdown, pageNote, prose } from './markdownParts';
import { FINDING_KINDS } from './sarif';

/** `summary` has the sentences on what was and was not checked. */
export function checkMarkdown(page: Page<Finding>, summary: readonly string[]): string[] {
  return [
    `### Model check: ${page.total === 0 ? 'no findings' : count(page.total, 'finding')}`,
    ...notesMarkdown(summary),
    ...[...groupBy(page.items, ({ kind }) => kind)].flatMap(([kind, findings]) =>
      listSection(
        FINDING_KINDS[kind].description,
        findings.map(({ file, line, message }) => `${code(`${file}:${line}`)}: ${prose(message, 1000)}`),
      ),
    ),
    ...pageNote(page),
  ];
}
