/** The types of a spec, or one type's attributes and links. */
import { clip, count, valueText } from '../../base/text';
import type { SpecAttribute } from '../../model/spec/spec';
import type { GroupsView, ViewItem } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { code, groupsView, listOf, predicate, warnings } from './parts';
import type { ViewContext } from './viewContext';

const MAX_VALUES_SHOWN = 40;
const ORIGINS = { project: 'the project’s .dr/spec', installed: 'the installed dr' };

export function specView(data: QueryData<'spec'>, view: ViewContext<{ to?: string }>): GroupsView {
  const origin =
    data.origin === 'model'
      ? []
      : [{ text: `Spec ${clip(data.version ?? '(no version)', 40)}, from ${ORIGINS[data.origin]}.` }];
  const notes = [...origin, ...warnings(...data.notes)];
  if (data.type === null && view.input.to === undefined) {
    return groupsView({
      title: 'Types',
      summary: [`${count(data.types.length, 'type')}.`],
      groups: view.groupsByLayer(data.types, ({ type }) => ({ title: [code(type)] })),
      notes,
    });
  }
  const verb = data.origin === 'model' ? 'in use' : 'allowed';
  const scope = view.input.to === undefined ? '' : ` with ${clip(view.input.to, 80)}`;
  const attributes = data.attributes.toSorted((a, b) => Number(b.required) - Number(a.required));
  const targetPart = (id: string) => (id === data.type ? 'it' : code(id));
  const attributeCount = data.type === null ? '' : `${count(attributes.length, 'attribute')}, and `;
  return groupsView({
    title: data.type ?? 'Links',
    summary: [`${attributeCount}${count(data.total, 'kind')} of link ${verb}${scope}.`],
    facts: data.description ? [[clip(data.description, 400)]] : [],
    groups: [
      ...view.group('Attributes', attributes, attributeItem, { isOpen: true }),
      ...view.group(`Links ${verb}`, data.links, (link) => ({
        title: [
          ...(link.source === data.type ? [] : [code(link.source), ' ']),
          predicate(link.predicate),
          ' ',
          targetPart(link.target),
        ],
      })),
    ],
    notes,
  });
}

function attributeItem({
  name,
  required,
  type,
  description,
  enum: allowed,
  examples,
}: SpecAttribute): ViewItem {
  const values = (lead: string, list: readonly unknown[] | undefined) =>
    list
      ? [
          [
            lead,
            ...listOf(
              list.map((value) => code(valueText(value, 60))),
              MAX_VALUES_SHOWN,
            ),
          ],
        ]
      : [];
  return {
    title: [code(name)],
    marks: [...(type ? [{ text: clip(type, 80) }] : []), ...(required ? [{ text: 'required' }] : [])],
    details: [
      ...(description ? [[clip(description, 300)]] : []),
      ...values('One of ', allowed),
      ...values('Such as ', examples),
    ],
  };
}
