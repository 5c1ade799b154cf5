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
import { LoadMore, ShowMore, ViewFault, type MoreRows } from './ShowMore';

interface GroupsResultProps {
  entryId: string;
  view: GroupsView;
  more: MoreRows;
}

type GroupProps = Omit<GroupsResultProps, 'view'> & { group: ViewGroup };

const FIRST_ROWS = 8;
const MORE_ROWS = 25;
/** So few rows are shown rather than put behind Show More. */
const MIN_HIDDEN_ROWS = 3;

export function GroupsResult({ entryId, view, more }: GroupsResultProps) {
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
              <Group key={group.title} entryId={entryId} group={group} more={more} />
            ))}
          </div>
        )}
        {page && <PageLine entryId={entryId} page={page} more={more} />}
        <Notes entryId={entryId} notes={notes} />
      </div>
    </Qualifiers.Provider>
  );
}

/** For a query that was given a limit or an offset, whose groups then count only that page. */
function PageLine({
  entryId,
  page,
  more,
}: Omit<GroupsResultProps, 'view'> & Required<Pick<GroupsView, 'page'>>) {
  const { offset, shown, total } = page;
  const all = total.toLocaleString('en');
  return (
    <div class="result-page">
      <span>
        {shown === 0
          ? `All ${all} were skipped.`
          : `Only ${offset + 1}–${offset + shown} of ${all} are above.`}
      </span>
      {offset + shown < total && <LoadMore more={more} />}
      {offset > 0 && (
        <RerunButton entryId={entryId} action={{ label: 'Start from the first', changes: {} }} />
      )}
    </div>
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

function Group(props: GroupProps) {
  const { group } = props;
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
      {() => <GroupRows {...props} />}
    </Fold>
  );
}

function GroupRows({ entryId, group: { facts, items, total }, more }: GroupProps) {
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
    if (items.length < Math.min(total, wanted.value)) more.load();
  };
  return (
    <>
      <Facts facts={facts} />
      <ul ref={list}>
        {shown.map((item, index) => (
          <Row key={index} entryId={entryId} item={item} />
        ))}
      </ul>
      {shown.length < total &&
        (more.fault !== undefined && shown.length === items.length ? (
          <ViewFault entryId={entryId} fault={more.fault} />
        ) : (
          <ShowMore left={total - shown.length} onClick={showMore} />
        ))}
    </>
  );
}

function Row({ entryId, item }: { entryId: string; item: ViewItem }) {
  const { title, marks = [], details = [], action } = item;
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
      {action && (
        <p class="result-action">
          <RerunButton entryId={entryId} action={action} />
        </p>
      )}
    </li>
  );
}
