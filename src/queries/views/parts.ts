/** The pieces that views are made of. Model text is untrusted, and may be of any length. */
import { diffWordsWithSpace } from 'diff';
import { clip, count, valueText } from '../../base/text';
import type { FieldChange } from '../../model/diff';
import { SOURCE_STATE_BADGES, SOURCE_STATE_SENTENCES, type ElementRef } from '../../protocol/element';
import type {
  GroupsView,
  ViewGroup,
  ViewLine,
  ViewMark,
  ViewNote,
  ViewPart,
} from '../../protocol/resultView';
import { isThin, type Coverage } from '../kit/reach';
import { fromDifference } from '../render/fields';

type ViewContent = Pick<GroupsView, 'title' | 'summary'> & Partial<Omit<GroupsView, 'kind'>>;

/** About as many rows as a narrow sidebar shows below a summary. */
const MAX_UNFOLDED_ROWS = 8;
const MAX_FIELDS = 12;
const MIN_PROSE_LENGTH = 40;

/** Opens a result's only group, or its groups from the top for as long as they fit, besides those that ask to be open. */
export function groupsView({ groups = [], ...content }: ViewContent): GroupsView {
  let rows = 0;
  const unfolded = groups.map((group) => {
    rows += group.total;
    return groups.length === 1 || rows <= MAX_UNFOLDED_ROWS ? opened(group) : group;
  });
  return {
    kind: 'groups',
    facts: [],
    notes: [],
    actions: [],
    ...content,
    title: clip(content.title, 200),
    groups: unfolded,
  };
}

export function opened(group: ViewGroup): ViewGroup {
  return { ...group, isOpen: true };
}

export function code(text: string): ViewPart {
  return { code: clip(text) };
}

export function predicate(text: string): ViewPart {
  return { predicate: clip(text, 80) };
}

/** A file that can be opened. Its path is absolute, or as a source reference would spell it. */
export function file(path: string, line?: number): ViewPart {
  return { file: clip(path), path, ...(line !== undefined && { line }) };
}

export function goneFile(path: string): ViewPart {
  return { file: clip(path) };
}

export function marksOf({ staged, sourceState }: Pick<ElementRef, 'staged' | 'sourceState'>): ViewMark[] {
  const badge = sourceState && SOURCE_STATE_BADGES[sourceState];
  return [
    ...(staged ? [{ text: `staged: ${staged}` }] : []),
    ...(badge ? [{ text: badge, isWarning: true }] : []),
  ];
}

/** What a result says of its own subject, which has no row to carry marks. */
export function subjectFacts({ staged, sourceState }: ElementRef): ViewLine[] {
  const facts = [
    staged && `It is ${staged} in the changeset.`,
    sourceState && SOURCE_STATE_SENTENCES[sourceState],
  ];
  return facts.flatMap((text) => (text ? [[text]] : []));
}

/** The first few parts with commas between them, and how many more there are. */
export function listOf(parts: readonly ViewPart[], maxShown: number, total = parts.length): ViewLine {
  const shown = parts.slice(0, maxShown);
  const line = shown.flatMap((part, index) => (index === 0 ? [part] : [', ', part]));
  return total > shown.length ? [...line, ` and ${total - shown.length} more`] : line;
}

/** The first few lines, and one that counts the rest. */
export function firstLines(lines: readonly ViewLine[], maxShown: number, noun: string): ViewLine[] {
  const rest = lines.length - maxShown;
  return rest > 0 ? [...lines.slice(0, maxShown), [`and ${count(rest, `more ${noun}`)}`]] : [...lines];
}

export function fieldChanges(fields: readonly FieldChange[]): ViewLine[] {
  const lines = fields.map(({ field, before, after }): ViewLine => {
    const name = `${clip(field, 120)}: `;
    if (before === undefined) return [name, 'added ', { value: valueText(after), side: 'after' }];
    if (after === undefined) return [name, 'removed ', { value: valueText(before), side: 'before' }];
    const [old, next] = fromDifference(before, after);
    return [name, ...changedWords(clip(old), clip(next))];
  });
  return firstLines(lines, MAX_FIELDS, 'field');
}

/** Marks only the words that differ, where most of a long text is the same. */
function changedWords(before: string, after: string): ViewLine {
  const changes = diffWordsWithSpace(before, after);
  const shared = changes.filter(({ added, removed }) => !added && !removed).map(({ value }) => value);
  if (before.length < MIN_PROSE_LENGTH || shared.join('').length < before.length / 2)
    return [{ value: before, side: 'before' }, ' → ', { value: after, side: 'after' }];
  return changes.map(({ value, added, removed }) =>
    added || removed ? { value, side: added ? 'after' : 'before' } : value,
  );
}

/** Each text becomes a note that something was not read or not checked. */
export function warnings(...texts: (string | undefined)[]): ViewNote[] {
  return texts.flatMap((text) => (text ? [{ text: clip(text, 600), isWarning: true }] : []));
}

/** Says what the code index could not add. One that was still being built may be ready by the time it is read. */
export function codeNotes(codeNote: string | undefined): ViewNote[] {
  const action = { label: 'Run again', changes: {} };
  return warnings(codeNote).map((note) => (note.text.includes('Try again') ? { ...note, action } : note));
}

export function thinModelNotes(coverage: Coverage): ViewNote[] {
  if (!isThin(coverage)) return [];
  const { unlinked, elements } = coverage;
  return [
    {
      text: `${unlinked} of ${count(elements, 'element')} have no links, so a missing link may only be unmodelled.`,
    },
  ];
}

/** Offers to follow links without a limit, where the depth left some elements out. */
export function depthNotes(beyond: number): ViewNote[] {
  if (beyond === 0) return [];
  const text = `${beyond} more ${beyond === 1 ? 'is' : 'are'} further away.`;
  return [{ text, action: { label: 'Go deeper', changes: { depth: 'all' } } }];
}
