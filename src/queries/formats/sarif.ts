/** The findings of `check` as a SARIF 2.1.0 log, which code-scanning services show on a pull request. */
import path from 'node:path';
import { version } from '../../../package.json';
import { groupBy } from '../../base/collections';
import { clip } from '../../base/text';
import { relativePath, repositoryRoot } from '../../workspace/location';
import type { Finding, FindingKind } from '../kit/findings';
import type { Page } from '../render/page';
import type { FormatContext } from './formats';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

export const FINDING_KINDS: Record<FindingKind, { level: 'error' | 'warning'; description: string }> = {
  unreadable: { level: 'error', description: 'A model file cannot be read' },
  invalid: { level: 'warning', description: 'An entry is not an element, relationship or change' },
  'duplicate-key': { level: 'warning', description: 'A key is repeated' },
  'duplicate-id': { level: 'warning', description: 'An id is repeated' },
  'dangling-link': { level: 'warning', description: 'An end of a link is not an element' },
  'missing-source': { level: 'warning', description: 'A source file of an element is gone' },
  'missing-symbol': { level: 'warning', description: 'A symbol of an element is gone from its file' },
  rule: { level: 'error', description: 'A rule of this project is not met' },
};

/** Paths are relative to the repository, as code scanning expects, or else to the model's root. */
export function findingsSarif({ items, total }: Page<Finding>, { notes, location }: FormatContext): string {
  const top = repositoryRoot(location.root) ?? location.root;
  const uriOf = (file: string) =>
    relativePath(top, path.resolve(location.root, file)).split('/').map(encodeURIComponent).join('/');
  const byRule = [...groupBy(items, ruleIdOf)];
  const pageNotes = items.length < total ? [`Only ${items.length} of ${total} findings are listed.`] : [];
  const run = {
    tool: {
      driver: {
        name: 'DrBot',
        version,
        rules: byRule.flatMap(([id, [first]]) =>
          first ? [{ id, shortDescription: { text: FINDING_KINDS[first.kind].description } }] : [],
        ),
      },
    },
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: [...notes, ...pageNotes].map((note) => ({
          level: 'note',
          message: messageOf(note),
        })),
      },
    ],
    results: byRule.flatMap(([ruleId, findings], ruleIndex) =>
      findings.map(({ kind, message, file, line, id }) => ({
        ruleId,
        ruleIndex,
        level: FINDING_KINDS[kind].level,
        message: messageOf(message),
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: uriOf(file) },
              region: { startLine: Math.max(1, line) },
            },
            ...(id !== undefined && { logicalLocations: [{ fullyQualifiedName: id }] }),
          },
        ],
      })),
    ),
  };
  return JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2);
}

function ruleIdOf({ kind, rule }: Finding): string {
  return rule === undefined ? kind : `rule/${path.posix.parse(rule).name}`;
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf(text: string): { text: string } {
  const escaped = clip(text, 1000).replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
  return { text: escaped };
}
