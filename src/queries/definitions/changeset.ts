/** The changesets, or one as a before and after. */
import * as z from 'zod/mini';
import { countBy } from '../../base/collections';
import { attributesOf } from '../../model/attributes';
import { differencesFromModel, losesSourceOnCommit } from '../../model/changesets/commitChecks';
import { changedFields, type FieldChange } from '../../model/diff';
import type { Model } from '../../model/model';
import type { StagedChange, Changeset, Place, Row } from '../../model/types';
import { QueryError } from '../errors';
import { fieldLines } from '../render/fields';
import { pageOf, pageText } from '../render/page';
import { defineQuery, optionalText, usualInputs } from '../kit/query';
import { clip, count, indent, some, tally, valueText } from '../../base/text';
import { linkText } from '../render/modelText';

export interface ChangesetSummary extends Omit<Changeset, 'changes'> {
  active: boolean;
  /** How many changes of each type. */
  changes: Record<string, number>;
  /** How many changes of source `dr` 0.1.13 would drop on commit. Absent if none. */
  sourceChangesAtRisk?: number;
}

/** For a link, `id`, `name` and `layer` are its source's. */
export interface ChangeItem extends Place {
  change: StagedChange['type'];
  id: string;
  name: string;
  layer: string;
  description?: string;
  sourceFiles?: string[];
  link?: Pick<Row, 'source' | 'predicate' | 'target'>;
  fields?: FieldChange[];
  /** Of an added element. */
  attributes?: Record<string, unknown>;
  /** What will go wrong if it is committed. */
  warning?: string;
  /** For a committed change that today's model does not reflect: how the model differs. */
  differsFromModel?: string;
}

/** Older layouts say `applied`. */
const COMMITTED = new Set(['committed', 'applied']);
const MAX_ATTRIBUTES_SHOWN = 12;
const UNKNOWN_ELEMENT =
  'The model has no such element, and no earlier change adds it. Correct the id, or unstage this change.';
const LOST_SOURCE =
  'dr 0.1.13 drops this change of source on commit, and reports success. Commit it with a later dr, or first put the value of "sourceReference" in place of "source_reference" in the changeset\'s file.';

export const changeset = defineQuery({
  name: 'changeset',
  summary: 'The changesets, or what one alters',
  description:
    'Lists the changesets. Given an id, a name or "active", shows what that one adds, deletes and updates, field by field, before and after.',
  schema: z.strictObject({ id: optionalText('A changeset\'s id or name, or "active"'), ...usualInputs }),
  traits: { readsOnlyModel: true, review: 'changeset', omitsNotes: ['changeset'] },
  positional: ['id'],
  examples: ['', 'active'],

  run({ model }, input) {
    if (input.id === undefined) {
      const staleMarker = model.activeChangeset ? null : (model.marker ?? null);
      return {
        changeset: null,
        staleMarker,
        ...pageOf(model.changesets, input, (each) => summarize(model, each)),
      };
    }
    const chosen = requireChangeset(model, input.id);
    const replayed = model.replay(chosen);
    const isCommitted = COMMITTED.has(chosen.status);
    const differences = isCommitted
      ? differencesFromModel(model.base, replayed)
      : new Map<StagedChange, string>();
    return {
      changeset: summarize(model, chosen),
      /** How many of a committed changeset's changes today's model does not reflect. */
      notInModel: differences.size,
      ...pageOf(chosen.changes(), input, (change): ChangeItem => ({
        ...describe(replayed, change),
        ...(chosen.status === 'staged' && warningOf(replayed, change)),
        ...(differences.has(change) && { differsFromModel: differences.get(change) }),
      })),
    };
  },

  render(data) {
    if (data.changeset === null) {
      return pageText(data, (items) => [
        data.total === 0 ? 'This model has no changesets.' : `${count(data.total, 'changeset')}.`,
        ...items.flatMap(summaryLines),
        ...(data.staleMarker === null
          ? []
          : [
              `The active marker names ${clip(data.staleMarker)}, which is not a staged changeset, so it is ignored.`,
            ]),
      ]);
    }
    const { changeset: summary } = data;
    return pageText(data, (items) => [
      ...summaryLines(summary),
      `  ${stateText(summary, data.notInModel)}`,
      ...items.flatMap(changeLines),
    ]);
  },
});

function warningOf(replayed: Model, change: StagedChange): Pick<ChangeItem, 'warning'> {
  const isOfUnknownElement =
    !('row' in change) && change.type !== 'add' && !replayed.steps.get(change)?.before;
  if (isOfUnknownElement) return { warning: UNKNOWN_ELEMENT };
  return losesSourceOnCommit(change) ? { warning: LOST_SOURCE } : {};
}

function requireChangeset(model: Model, text: string): Changeset {
  const byId = model.changesets.find(({ id }) => id === text);
  const named = model.changesets.filter(({ name }) => name.toLowerCase() === text.toLowerCase());
  const found =
    byId ?? (named.length === 1 ? named[0] : text === 'active' ? model.activeChangeset : undefined);
  if (found) return found;
  const cause =
    named.length > 1
      ? `Several changesets are named "${clip(text)}".`
      : text === 'active'
        ? 'No changeset is active.'
        : `No changeset has the id or name "${clip(text)}".`;
  const choices = (named.length > 1 ? named : model.changesets).map(({ id, name }) => `${id} "${name}"`);
  throw new QueryError(
    'not-found',
    `${cause} ${choices.length > 0 ? `Choose from:\n  ${some(choices, 20, '\n  ')}` : 'This model has none.'}`,
  );
}

function summarize(model: Model, each: Changeset): ChangesetSummary {
  const atRisk = each.status === 'staged' ? each.changes().filter(losesSourceOnCommit).length : 0;
  return {
    ...each,
    active: each === model.activeChangeset,
    changes: countBy(each.changes(), ({ type }) => type),
    ...(atRisk > 0 && { sourceChangesAtRisk: atRisk }),
  };
}

/** `replayed` is the model with the change's changeset applied. */
function describe(replayed: Model, change: StagedChange): ChangeItem {
  const { type, file, line } = change;
  const resolve = (text: string) => replayed.resolve(text) ?? replayed.base.resolve(text);
  if ('row' in change) {
    const { source, predicate, target } = change.row;
    const from = resolve(source);
    const link = { source: from?.id ?? source, predicate, target: resolve(target)?.id ?? target };
    return {
      change: type,
      id: link.source,
      name: from?.name ?? source,
      layer: from?.layer ?? '',
      file,
      line,
      link,
    };
  }
  const { before = change.before, after } = replayed.steps.get(change) ?? change;
  const element = after ?? before;
  const item = {
    change: type,
    id: resolve(change.id)?.id ?? change.id,
    name: element?.name ?? change.id,
    layer: element?.layer ?? '',
    file,
    line,
  };
  if (type === 'update' && before && after) return { ...item, fields: changedFields(before, after) };
  return {
    ...item,
    description: element?.description,
    sourceFiles: element?.sources.map((source) => source.file),
    ...(after && { attributes: attributesOf(after) }),
  };
}

function stateText({ active, status }: ChangesetSummary, notInModel: number): string {
  if (active) return 'Other queries show it applied, unless given "base".';
  if (status === 'staged') return 'It is not active, so other queries do not show it.';
  if (!COMMITTED.has(status)) return 'It is not applied.';
  if (notInModel === 0) return 'It is history, already in the model.';
  return `It is history, but today's model differs from ${notInModel} of its changes: they were lost on commit, or changed since.`;
}

function summaryLines(summary: ChangesetSummary): string[] {
  const { id, name, status, active, changes, description, sourceChangesAtRisk } = summary;
  return [
    `${clip(id)} "${clip(name, 120)}" (${clip(status, 40)}${active ? ', active' : ''}): ${tally(changes) || 'no changes'}`,
    ...(description ? [`  ${clip(description)}`] : []),
    ...(sourceChangesAtRisk
      ? [`  Warning: dr 0.1.13 would drop ${count(sourceChangesAtRisk, 'source change')} on commit.`]
      : []),
  ];
}

function changeLines(item: ChangeItem): string[] {
  const notes = [
    ...(item.warning ? [`Warning: ${item.warning}`] : []),
    ...(item.differsFromModel ? [`Today ${clip(item.differsFromModel)}.`] : []),
  ];
  if (item.link) {
    return [
      `${item.change === 'relationship-add' ? 'add' : 'delete'} link ${linkText(item.link)}`,
      ...indent(notes),
    ];
  }
  const about = [
    ...(item.description ? [clip(item.description)] : []),
    ...(item.sourceFiles?.length ? [`source: ${some(item.sourceFiles, 5)}`] : []),
    ...attributeLines(item.attributes ?? {}),
  ];
  return [
    `${item.change} ${clip(item.id)} "${clip(item.name, 120)}"`,
    ...indent([...(item.fields ? fieldLines(item.fields) : about), ...notes]),
  ];
}

function attributeLines(attributes: Record<string, unknown>): string[] {
  const entries = Object.entries(attributes);
  const lines = entries
    .slice(0, MAX_ATTRIBUTES_SHOWN)
    .map(([name, value]) => `${clip(name, 120)}: ${valueText(value, 200)}`);
  const rest = entries.length - lines.length;
  return rest > 0 ? [...lines, `and ${count(rest, 'more attribute')}`] : lines;
}
