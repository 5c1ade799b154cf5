/** A summary, then folded groups of named rows. */
import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ElementRef } from '../../../src/protocol/element';
import type { GroupsView, ViewGroup, ViewItem, ViewLine } from '../../../src/protocol/resultView';
import { Icon } from '../../shared/controls';
import { Fold } from '../entries/Fold';
import { qualifiersOf } from '../markdown/qualifiers';
import { LineView, Qualifiers } from './LineView';
import { Notes, RerunButton } from './Notes';
import { ShowMore } from './ShowMore';

interface GroupsResultProps {
  entryId: string;
  view: GroupsView;
  /** Asks for a view that holds more rows. */
  onMore: () => void;
}

const FIRST_ROWS = 8;
const MORE_ROWS = 25;
/** So few rows are shown rather than put behind Show More. */
const MIN_HIDDEN_ROWS = 3;

export function GroupsResult({ entryId, view, onMore }: GroupsResultProps) {
  const { summary, facts, groups, page, notes, actions } = view;
  const qualifiers = useMemo(() => qualifiersOf(elementsIn(view)), [view]);
  return (
    <Qualifiers.Provider value={qualifiers}>
      <div class="groups-result">
        <p class="result-summary">
          <LineView line={summary} />
        </p>
        <Facts facts={facts} />
        {actions.map((action) => (
          <p key={action.label} class="result-action">
            <RerunButton entryId={entryId} action={action} />
          </p>
        ))}
        {groups.length > 0 && (
          <div class="result-groups">
            {groups.map((group) => (
              <Group key={group.title} group={group} onMore={onMore} />
            ))}
          </div>
        )}
        {page && (
          <p class="result-page">
            {page.shown === 0 ? 'None' : `${page.offset + 1}–${page.offset + page.shown}`} of{' '}
            {page.total.toLocaleString('en')}.{' '}
            {page.offset + page.shown < page.total && <ShowMore onClick={onMore} />}{' '}
            {page.offset > 0 && (
              <RerunButton entryId={entryId} action={{ label: 'Start from the first', changes: {} }} />
            )}
          </p>
        )}
        <Notes entryId={entryId} notes={notes} />
      </div>
    </Qualifiers.Provider>
  );
}

function elementsIn({ summary, groups }: GroupsView): ElementRef[] {
  const lines = groups.flatMap(({ items }) =>
    items.flatMap(({ title, details = [] }) => [title, ...details]),
  );
  return [summary, ...lines]
    .flat()
    .flatMap((part) => (typeof part === 'object' && 'element' in part ? [part.element] : []));
}

function Facts({ facts = [] }: { facts?: ViewLine[] }) {
  return (
    <>
      {facts.map((line, index) => (
        <p key={index} class="result-fact">
          <LineView line={line} />
        </p>
      ))}
    </>
  );
}

function Group({ group, onMore }: { group: ViewGroup; onMore: () => void }) {
  const summary = (
    <>
      {group.layer !== undefined && <span class="dot" data-layer={group.layer} />}
      <span class="group-title">{group.title}</span>
      {group.isWarning && <Icon name="warning" />}
      <span class="group-count">{group.total.toLocaleString('en')}</span>
    </>
  );
  return (
    <Fold class="result-group" summary={summary} startsOpen={group.isOpen}>
      {() => <GroupRows group={group} onMore={onMore} />}
    </Fold>
  );
}

function GroupRows({ group: { facts, items, total }, onMore }: { group: ViewGroup; onMore: () => void }) {
  const wanted = useSignal(FIRST_ROWS);
  const list = useRef<HTMLUListElement>(null);
  const firstNewRow = useRef<number>(undefined);
  const shown = total - wanted.value < MIN_HIDDEN_ROWS ? items : items.slice(0, wanted.value);

  // The focus goes to the first new row, so that Tab walks on through what was added.
  useLayoutEffect(() => {
    const row = list.current?.children[firstNewRow.current ?? -1];
    if (!(row instanceof HTMLElement)) return;
    firstNewRow.current = undefined;
    row.focus({ preventScroll: true });
  });

  const showMore = () => {
    firstNewRow.current = shown.length;
    wanted.value = shown.length + Math.max(MORE_ROWS, shown.length);
    if (items.length < Math.min(total, wanted.value)) onMore();
  };
  return (
    <>
      <Facts facts={facts} />
      <ul ref={list}>
        {shown.map((item, index) => (
          <Row key={index} item={item} />
        ))}
      </ul>
      {shown.length < total && <ShowMore left={total - shown.length} onClick={showMore} />}
    </>
  );
}

function Row({ item: { title, marks = [], details = [] } }: { item: ViewItem }) {
  return (
    <li tabIndex={-1}>
      <p>
        <LineView line={title} />
        {marks.map(({ text, isWarning }) => [
          ' ',
          <span key={text} class={isWarning ? 'mark warning' : 'mark'}>
            {text}
          </span>,
        ])}
      </p>
      {details.map((line, index) => (
        <p key={index} class="result-detail">
          <LineView line={line} />
        </p>
      ))}
    </li>
  );
}
