/** Validates operations and works out the files that they would give. It writes nothing. */
import { createHash } from 'node:crypto';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { ModelContext } from '../analysis/modelContext';
import { decodeText } from '../base/decodeText';
import { count, some } from '../base/text';
import type { Model } from '../model/model';
import type { Row } from '../model/types';
import type { Proposal, ProposalTarget, WarningCause } from '../protocol/proposal';
import { diskFiles } from '../workspace/loading/fileSource';
import { scanModel } from '../workspace/loading/scan';
import type { ModelLocation } from '../workspace/location';
import type { Draft } from './draft';
import { createManifest, editManifest } from './edits/editManifest';
import { editModel } from './edits/editModel';
import { EditedFiles, WriteRefusal, type FileWrite } from './edits/editedFiles';
import { netEffect, removersOf } from './edits/netEffect';
import { stageChanges } from './edits/stageChanges';
import { verifyEdits } from './edits/verifyEdits';
import { requireUndamaged, requireWritableModel, writablePath } from './edits/writeRules';
import { MAX_OPERATIONS } from './operations';
import { validate } from './validation/validate';

/** A proposal, with the bytes behind its diff. There are none if it has problems. */
export interface Plan {
  proposal: Proposal;
  writes: FileWrite[];
}

const MAX_DIFF_MS = 2000;

export async function planProposal(context: ModelContext, operations: readonly unknown[]): Promise<Plan> {
  const { model, location } = context;
  const now = new Date().toISOString();
  const fingerprint = fingerprintOf(location);
  const files = new EditedFiles(location);
  const target = targetOf(model, files);
  const isTooLarge = operations.length > MAX_OPERATIONS;
  const { draft, problems, warningCauses, changes, checked } = await validate(
    context,
    isTooLarge ? [] : operations,
    now,
  );
  if (isTooLarge) {
    problems.push({
      message: `There are ${operations.length} operations, and the limit is ${MAX_OPERATIONS}. Split them.`,
    });
  }

  let writes: FileWrite[] = [];
  try {
    if (operations.length > 0) requireWritableModel(model, location);
    if (problems.length === 0) {
      const edits = await editFiles(context, files, draft, now);
      writes = edits.writes;
      if (edits.leftRows.length > 0) warningCauses.push(leftRowsWarning(draft, edits.leftRows));
    }
  } catch (error) {
    if (!(error instanceof WriteRefusal)) throw error;
    problems.unshift({ message: error.message });
  }
  const warnings = warningCauses.map(({ warning }) => warning);
  if (target.kind === 'model' && writes.length > 0) warnings.push(...outdatedChangesets(model));
  if (target.kind === 'new' && problems.length > 0) {
    warnings.push(
      `${location.root} has no model of its own, so this would start one. To change another, choose its folder.`,
    );
  }

  const diff = writes.map(unifiedDiff).join('');
  return {
    proposal: {
      operations: [...operations],
      problems,
      diff,
      changes,
      target,
      warnings,
      warningCauses,
      checked,
      fingerprint,
    },
    writes,
  };
}

function targetOf({ applied }: Model, files: EditedFiles): ProposalTarget {
  if (applied) return { kind: 'changeset', name: applied.name };
  return { kind: files.exists(files.manifest) ? 'model' : 'new' };
}

async function editFiles(
  context: ModelContext,
  files: EditedFiles,
  draft: Draft,
  now: string,
): Promise<{ writes: FileWrite[]; leftRows: Row[] }> {
  const { model, location } = context;
  const effect = netEffect(draft);
  if (Object.values(effect).every((list: unknown[]) => list.length === 0))
    return { writes: [], leftRows: [] };
  const editContext = { model, location, spec: await context.spec, files, now };
  const isNew = !files.exists(files.manifest);
  if (!isNew) {
    // A delete has to find every link of its element, and any file may hold one.
    const relied = effect.deleted.length > 0 ? model.damagedFiles : [];
    const markers = model.damagedFiles.filter((file) => /active[^/]*$/.test(file));
    requireUndamaged(model, [
      files.manifest,
      ...relied,
      ...markers,
      ...(model.applied ? [model.applied.file] : []),
    ]);
  }

  let leftRows: Row[] = [];
  if (model.applied) {
    leftRows = stageChanges(editContext, model.applied, effect);
  } else {
    editModel(editContext, effect);
    if (isNew) createManifest(editContext, effect);
    else editManifest(editContext, effect);
  }
  const writes = files.writes();
  const written = writes.map(({ file }) => file);
  if (!isNew) requireUndamaged(model, written);
  for (const file of written) writablePath(location.root, file);
  verifyEdits(location, draft, effect, writes);
  return { writes, leftRows };
}

function leftRowsWarning(draft: Draft, rows: readonly Row[]): WarningCause {
  const places = [...new Set(rows.map((row) => `${row.file}:${row.line}`))];
  return {
    warning: `"dr changeset commit" removes only plain rows of the model's own relationships.yaml, so it will leave the link at ${some(places, 5)}. Remove that by hand after the commit.`,
    operations: [...new Set(rows.flatMap((row) => removersOf(draft, row)))],
  };
}

function outdatedChangesets({ changesets }: Model): string[] {
  const names = changesets.filter(({ status }) => status === 'staged').map(({ name }) => `"${name}"`);
  if (names.length === 0) return [];
  return [
    `This puts ${count(names.length, 'staged changeset')} out of date (${some(names, 5)}): dr will then commit ${names.length === 1 ? 'it' : 'them'} only with --force.`,
  ];
}

function unifiedDiff({ file, before, after }: FileWrite): string {
  const from = before ? `a/${file}` : '/dev/null';
  const to = after ? `b/${file}` : '/dev/null';
  const options = { context: 3, timeout: MAX_DIFF_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(
    from,
    to,
    fileText(before),
    fileText(after),
    undefined,
    undefined,
    options,
  );
  return patch ?? `Files ${from} and ${to} differ in too many places to list\n`;
}

export function fileText(bytes: Uint8Array | undefined): string {
  return (bytes && decodeText(bytes)) ?? '';
}

function fingerprintOf(location: ModelLocation): string {
  const hash = createHash('sha256');
  for (const { path, role } of scanModel(location, diskFiles).files) {
    const content = role.kind === 'spec' ? undefined : diskFiles.read(path);
    if (content && !('failure' in content)) hash.update(`${path}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex').slice(0, 32);
}
