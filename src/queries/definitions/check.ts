/** What is broken in the model, and what has drifted from the code. */
import * as z from 'zod/mini';
import { countBy, groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { refOf, writtenIn, type Place, type ProblemKind } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { findMoves, type Move } from '../../analysis/movedSources';
import type { ModelContext } from '../../analysis/modelContext';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, described } from '../kit/query';
import { clip, count, indent, tally } from '../../base/text';
import { linkText, placeText, stagedMark } from '../render/modelText';

export type FindingKind = ProblemKind | 'dangling-link' | 'missing-source';

/** Where a finding is about an element, it has that element's id, name and layer. */
export interface Finding extends Place, Partial<ElementRef> {
  kind: FindingKind;
  message: string;
  /** The text on that line which is at fault: the missing path, or the end that dangles. */
  subject?: string;
  movedTo?: string;
}

const KINDS = [
  'unreadable',
  'invalid',
  'duplicate-key',
  'duplicate-id',
  'dangling-link',
  'missing-source',
] as const;

export const check = defineQuery({
  name: 'check',
  summary: 'What is broken, or has drifted from the code',
  description:
    'What is broken in the model or has drifted from the code: unreadable files, repeated keys and ids, dangling links, and source files that are gone, with where they went if git or a unique file name shows it.',
  schema: z.strictObject({
    kind: described(z.optional(z.enum(KINDS)), 'Only findings of this kind'),
    ...commonInputs(100),
  }),
  positional: [],
  examples: ['', '--kind missing-source'],

  async run(context, input) {
    const { all, sourceFiles } = await allFindings(context);
    const findings = all.filter(({ kind }) => input.kind === undefined || kind === input.kind);
    return {
      ...pageOf(findings, input, (finding) => finding),
      byKind: countBy(all, ({ kind }) => kind),
      sourceFiles,
    };
  },

  render(data, input) {
    const { total, missing, moved, note } = data.sourceFiles;
    const drift =
      missing === 0
        ? `Source paths: ${total === 0 ? 'the model names none, so drift from the code cannot be seen' : `all ${total} exist`}.`
        : `Source paths: ${missing} of ${total} gone (${Math.round((100 * missing) / total)}%), ${moved} of them found elsewhere.${missing === total && moved === 0 ? ' The code may not be in this workspace.' : ''}`;
    const kinds = tally(data.byKind);
    return pageText(data, (items) => [
      `${data.total === 0 ? 'No findings' : count(data.total, 'finding')}${input.kind ? ` of kind ${input.kind}` : ''}.${kinds ? ` In all: ${kinds}.` : ''}`,
      drift,
      ...(note ? [clip(note)] : []),
      ...[...groupBy(items, ({ kind }) => kind)].flatMap(([kind, group]) => [
        `${kind}:`,
        ...indent(group.map((item) => `${placeText(item)}: ${clip(item.message, 1000)}${stagedMark(item)}`)),
      ]),
    ]);
  },

  traits: { omitsNotes: ['damage'], isFailure: ({ total }) => total > 0 },
});

export async function allFindings(context: ModelContext) {
  const { model } = context;
  const { findings: lost, ...sourceFiles } = await missingSources(context);
  const all: Finding[] = [...model.problems, ...danglingLinks(model), ...lost];
  return { all, sourceFiles };
}

function danglingLinks(model: Model): Finding[] {
  const removed = new Set(model.removed.flatMap(({ id, uuid }) => [id, uuid]));
  return model.links
    .filter((link) => link.dangling)
    .map((link) => {
      const subject = link.dangling === 'target' ? link.target : link.source;
      const known = model.resolve(link.source) ?? model.resolve(link.target);
      const fault = removed.has(subject) ? 'is deleted by the active changeset' : 'is not an element';
      const cause =
        link.dangling === 'both' ? 'neither end is an element' : `the ${link.dangling ?? ''} ${fault}`;
      const message = `${linkText({ ...link, dangling: undefined })}: ${cause}.`;
      return {
        kind: 'dangling-link',
        file: link.file,
        line: link.line,
        message,
        subject,
        ...(known && refOf(known)),
      };
    });
}

async function missingSources({ model, sources, git, mayStartProcesses }: ModelContext) {
  // A URL or a pattern names no one path that could be gone.
  const paths = new Set(
    model.elements
      .flatMap((element) => element.sources.map(({ file }) => file))
      .filter((file) => !/:\/\/|\*/.test(file)),
  );
  const missing = new Set([...paths].filter((file) => sources.resolve(file) === undefined));
  const { moves, gitFailure } = await findMoves([...missing], sources, git);
  const findings = model.elements.flatMap((element) =>
    element.sources
      .filter(({ file }) => missing.has(file))
      .map(({ file, line }): Finding => {
        const move = moves.get(file);
        const message = `${element.id} points at ${file}, which is gone.${whereTo(move)}`;
        return {
          kind: 'missing-source',
          file: writtenIn(element),
          line,
          message,
          subject: file,
          ...refOf(element),
          ...(move && { movedTo: move.to }),
        };
      }),
  );
  const skipped =
    missing.size > 0 && !mayStartProcesses && sources.repository !== undefined
      ? 'the workspace is not trusted'
      : gitFailure;
  const note = skipped === undefined ? undefined : `git was not asked about renames: ${skipped}`;
  return { findings, total: paths.size, missing: missing.size, moved: moves.size, note };
}

function whereTo(move: Move | undefined): string {
  if (!move) return '';
  return move.evidence === 'git'
    ? ` git shows it moved to ${move.to}`
    : ` The only one of that name is ${move.to}`;
}
