/** A changeset as two texts, for the diff editor. */
import { diffModels, fieldsOf, type LinkDiff, type ModelDiff } from '../../model/diff';
import type { Element } from '../../model/types';
import type { ModelContext } from '../../analysis/modelContext';
import { clip, printable } from '../../base/text';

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
  const changed = model.replay(changeset);
  // Both sides come from the same files, so a damaged one hides nothing from either.
  const snapshot = ({ elements, links }: typeof model) => ({ elements, links, damagedFiles: [] });
  const { elements, links: allLinks } = diffModels(snapshot(changed.base), snapshot(changed));
  const touchedIds = [...changed.steps.values()].map(({ before, after }) => (after ?? before)?.id);
  const positions = new Map([...new Set(touchedIds)].map((touchedId, position) => [touchedId, position]));
  elements.sort((a, b) => (positions.get(a.element.id) ?? 0) - (positions.get(b.element.id) ?? 0));
  const links = allLinks.filter(({ via }) => via === 'declared');
  const about = [`${changeset.name} (${changeset.status})`, changeset.description].filter(Boolean);
  if (elements.length + links.length === 0)
    about.push(
      changeset.changes().length === 0 ? 'It holds no changes.' : 'Its changes leave the model as it is.',
    );
  return differenceTexts(about, { elements, links });
}

/** `about` is the comment at the top of both texts. */
export function differenceTexts(
  about: readonly string[],
  { elements, links }: Pick<ModelDiff, 'elements' | 'links'>,
): { before: string; after: string } {
  const text = (side: 'before' | 'after') =>
    printable(
      [
        ...about.map((line) => `# ${clip(line, 1000)}`),
        // The heading is on both sides even when the element is not, which keeps the diff aligned.
        ...elements.flatMap((diff) => ['', `${clip(diff.element.id)}:`, ...elementLines(diff[side])]),
        ...(links.length > 0
          ? ['', 'links:', ...linkLines(links, side === 'after' ? 'added' : 'removed')]
          : []),
        '',
      ].join('\n'),
    );
  return { before: text('before'), after: text('after') };
}

function linkLines(links: readonly LinkDiff[], change: LinkDiff['change']): string[] {
  return links
    .filter((link) => link.change === change)
    .map(({ source, predicate, target }) => `  - ${clip(source)} --${clip(predicate)}--> ${clip(target)}`);
}

/** Fields are in one order on both sides, so that only real differences show. */
function elementLines(element: Element | undefined): string[] {
  if (!element) return [];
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
