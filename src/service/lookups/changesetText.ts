/** A changeset as two texts, for the diff editor. */
import { fieldsOf } from '../../model/diff';
import type { Model } from '../../model/model';
import { completed } from '../../model/changesets/projection';
import type { Changeset, Element } from '../../model/types';
import type { ModelContext } from '../../analysis/modelContext';
import { clip, printable } from '../../base/text';
import { elementNamed } from './editor/elements';

interface Sides<Value> {
  before: Value | undefined;
  after: Value | undefined;
}

/** The heading and the id already say these. */
const IDENTITY_FIELDS = new Set([
  'id',
  'spec_node_id',
  'layer',
  'layer_id',
  'name',
  'description',
  'documentation',
]);

/** The net effect: an element that is changed twice appears once. Undefined if there is no such changeset. */
export function changesetText(
  { model }: ModelContext,
  id: string,
): { before: string; after: string } | undefined {
  const changeset = model.changesets.find((each) => each.id === id);
  if (!changeset) return undefined;
  const { elements, links } = netChanges(model, changeset);
  const about = [`${changeset.name} (${changeset.status})`, changeset.description].filter(Boolean);
  if (elements.length + links.length === 0) about.push('It holds no changes.');
  const text = (side: 'before' | 'after') =>
    printable(
      [
        ...about.map((line) => `# ${clip(line, 1000)}`),
        // The heading is on both sides even when the element is not, which keeps the diff aligned.
        ...elements.flatMap(([id, sides]) => [
          '',
          `${clip(id)}:`,
          ...elementLines(sides[side], sides.before),
        ]),
        ...(links.length > 0 ? ['', 'links:', ...links.flatMap((sides) => sides[side] ?? [])] : []),
        '',
      ].join('\n'),
    );
  return { before: text('before'), after: text('after') };
}

function netChanges(model: Model, changeset: Changeset) {
  const elements = new Map<string, Sides<Element>>();
  const links = new Map<string, Sides<string>>();
  const idOf = (text: string) => elementNamed(model, text)?.id ?? text;
  const pending = changeset.status === 'staged';
  for (const change of changeset.changes()) {
    if ('row' in change) {
      const { source, predicate, target } = change.row;
      const line = `  - ${clip(idOf(source))} --${clip(predicate)}--> ${clip(idOf(target))}`;
      const [before, after] = change.type === 'relationship-add' ? [undefined, line] : [line, undefined];
      links.set(line, { before, ...links.get(line), after });
    } else {
      const id = idOf(change.id);
      // Today's model is the "before" only of a change that has yet to be made.
      const before = (pending ? model.base.resolve(id) : undefined) ?? change.before;
      const after = changeset === model.applied ? model.resolve(id) : change.after;
      elements.set(id, { before, ...elements.get(id), after });
    }
  }
  return { elements: [...elements], links: [...links.values()] };
}

/** Fields are in one order on both sides, so that only real differences show. */
function elementLines(written: Element | undefined, original: Element | undefined): string[] {
  if (!written) return [];
  const element = original ? completed(written, original) : written;
  const fields = [...fieldsOf(element)]
    .filter(([field, value]) => !isSaidAlready(element, field, value))
    .sort(([a], [b]) => a.localeCompare(b));
  return [
    ...fieldLines('name', element.name),
    ...(element.description ? fieldLines('description', element.description) : []),
    ...fields.flatMap(([field, value]) => fieldLines(field, value)),
  ];
}

function isSaidAlready({ id }: Element, field: string, value: unknown): boolean {
  // In flat models `path` is a URL's, and `type` can be finer than the id's.
  if (field === 'path') return value === id;
  return field === 'type' ? value === id.split('.')[1] : IDENTITY_FIELDS.has(field);
}

function fieldLines(field: string, value: unknown): string[] {
  const plain = (item: unknown) => (typeof item === 'string' ? item.trim() : JSON.stringify(item ?? null));
  const key = `  ${clip(field)}:`;
  if (Array.isArray(value) && value.length > 0) {
    return [key, ...value.map((item) => `    - ${plain(item).replaceAll('\n', '\n      ')}`)];
  }
  const lines = plain(value).split('\n');
  return lines.length === 1
    ? [`${key} ${lines.join('')}`]
    : [`${key} |`, ...lines.map((line) => `    ${line}`)];
}
