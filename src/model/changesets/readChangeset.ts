/** Reads changesets: today's folders, the JSON layout's single files and the Python CLI's. */
import { isRecord } from '../../base/collections';
import { canonicalPredicate } from '../graph/predicates';
import { canonicalLayer, layerPrefix } from '../layers';
import { decode } from '../syntax/decode';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { StagedChange, Changeset, Problem } from '../types';
import { readElement } from '../read/element';

export type ChangesetHead = Omit<Changeset, 'changes' | 'file'>;

export interface ChangeList {
  readonly changes: readonly StagedChange[];
  readonly problems: readonly Problem[];
}

/** `id` is the name of the changeset's folder or file, which is what the marker holds. */
export function readChangesetHead(parsed: Parsed, id: string): ChangesetHead {
  const text = (key: string) =>
    textOf(parsed.roots.map((root) => member(root, key)).findLast(Boolean)?.value);
  const status = text('status')?.toLowerCase();
  if (status === undefined && parsed.problems.length === 0) {
    parsed.report(
      'invalid',
      1,
      'This changeset has no status, so it is never applied. Add "status: staged" if it should be.',
    );
  }
  // Newer specs may add statuses, so only what cannot be one is reported.
  if (status !== undefined && !/^[a-z_-]+$/.test(status)) {
    const line = member(parsed.roots.at(-1), 'status')?.line ?? 1;
    parsed.report(
      'invalid',
      line,
      `"${status}" is no status, so this changeset is never applied. Use staged, committed or discarded.`,
    );
  }
  return {
    id,
    name: text('name') ?? id,
    description: text('description') ?? '',
    status: status ?? 'unknown',
    modified: text('modified') ?? text('updated_at') ?? text('created') ?? text('created_at'),
  };
}

/** Reads the file that names the active changeset. The older one is committed, so two branches can conflict in it. */
export function readMarker(file: string, bytes: Uint8Array): { marker?: string; problems: Problem[] } {
  const decoded = decode(bytes);
  if (decoded.fault)
    return { problems: [{ kind: 'unreadable', file, line: 1, message: decoded.fault.message }] };
  const text = decoded.text.trim();
  if (!text.includes('\n')) return { marker: text, problems: [] };
  const fault = /^<{7}/m.test(text) ? 'merge-conflict markers' : 'more than one line';
  const message = `The file has ${fault}, so no changeset is applied. Leave one changeset's id in it, or nothing.`;
  return { problems: [{ kind: 'unreadable', file, line: 1, message }] };
}

export function readChanges(parsed: Parsed): ChangeList {
  const changes = parsed.roots
    .flatMap((root) =>
      itemsOf(isRecord(root.value) && !member(root, 'elementId') ? member(root, 'changes') : root),
    )
    .filter((node) => node.value !== null)
    .map((node, index) => {
      const sequence = Number(textOf(member(node, 'sequenceNumber')?.value));
      return { order: Number.isNaN(sequence) ? index : sequence, change: readChange(node, parsed) };
    })
    .sort((a, b) => a.order - b.order)
    .flatMap(({ change }) => change ?? []);
  return { changes, problems: parsed.problems };
}

function readChange(node: Node, parsed: Parsed): StagedChange | undefined {
  const text = (key: string) => textOf(member(node, key)?.value);
  const type = (text('type') ?? text('operation'))?.toLowerCase();
  const id = text('elementId') ?? text('element_id');
  const place = { file: parsed.file, line: node.line };
  let fault = `has the unknown type "${type ?? ''}"`;

  if (type === 'relationship-add' || type === 'relationship-delete') {
    const written = member(node, type === 'relationship-add' ? 'after' : 'before');
    const [source, predicate, target] = ['source', 'predicate', 'target'].map(
      (key, index) => textOf(member(written, key)?.value) ?? id?.split('::')[index],
    );
    if (source && predicate && target)
      return { type, row: { source, predicate: canonicalPredicate(predicate), target, ...place }, ...place };
    fault = 'lacks a source, predicate or target';
  } else if (type === 'add' || type === 'update' || type === 'delete') {
    const layer = canonicalLayer(text('layerName') ?? text('layer') ?? layerPrefix(id ?? '') ?? 'unknown');
    const side = (key: string) => {
      // The user cannot mend a change's `before`, so only problems in its `after` are reported.
      const report = (line: number, message: string) => {
        if (key !== 'before') parsed.report('invalid', line, message);
      };
      const found = member(node, key);
      // The key `after` is no entry key, and must not become a name.
      return isRecord(found?.value)
        ? readElement({ ...found, key: '' }, found.value, { file: parsed.file, layer, id, report })
        : undefined;
    };
    const before = side('before');
    const after = type === 'delete' ? undefined : (side('after') ?? side('data'));
    const elementId = id ?? before?.id ?? after?.id;
    if (elementId !== undefined && (after || type === 'delete'))
      return { type, id: elementId, before, after, ...place };
    fault = elementId === undefined ? 'names no element' : 'has no "after"';
  }
  parsed.report('invalid', node.line, `This change ${fault}, so it is left out. Stage it again with dr.`);
  return undefined;
}
