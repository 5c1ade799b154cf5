/** What closes an answer: its tally, cost, and the ways on from it. */
import { useComputed } from '@preact/signals';
import { SOURCE_STATE_SENTENCES } from '../../../src/protocol/element';
import { answerText, lastTurn, referenceTally, type EndEntry } from '../../../src/protocol/transcript';
import { Button, Icon, IconButton } from '../../shared/controls';
import { ask, here } from '../connection';
import { CopyButton } from '../CopyButton';
import { compact, duration } from '../format';
import { ElementLink } from '../markdown/ElementLink';
import { entriesUpTo, rows, running } from '../state';
import { CorrectButton } from './CorrectButton';
import { FailureCard } from './FailureCard';
import { Fold } from './Fold';

export function TurnEnd({ entry }: { entry: EndEntry }) {
  const latest = useComputed(
    () => !running.value && rows.value.findLast((row) => row.peek().kind === 'end')?.peek().id === entry.id,
  ).value;
  const retry = () => ask('chat.retry', here());
  const facts = [
    entry.status === 'cancelled' && 'Stopped',
    entry.durationMs !== undefined && duration(entry.durationMs),
    entry.usage &&
      entry.usage.input + entry.usage.output > 0 &&
      `${compact(entry.usage.input)} tokens in, ${compact(entry.usage.output)} out`,
  ].filter(Boolean);

  return (
    <div class="turn-end" data-status={entry.status}>
      <Tally entry={entry} />
      {entry.failure ? (
        <FailureCard failure={entry.failure} past={!latest}>
          <Button secondary={entry.failure.kind !== 'failed'} onClick={retry}>
            Retry
          </Button>
        </FailureCard>
      ) : (
        <div class="turn-facts">
          <span class="ellipsis">{facts.join(' · ')}</span>
          <CopyButton label="Copy answer" text={() => answerText(lastTurn(entriesUpTo(entry.id)))} />
          {latest && <IconButton icon="refresh" label="Retry" onClick={retry} />}
        </div>
      )}
    </div>
  );
}

function Tally({ entry }: { entry: EndEntry }) {
  const text = referenceTally(entry.citations, entry.unchecked);
  if (!text) return null;
  const hasMissing = entry.citations.some(({ found }) => !found);
  const hasGone = entry.citations.some(({ isGone }) => isGone);
  if (!hasMissing && !hasGone && !entry.unchecked?.length) {
    return (
      <p
        class="tally"
        title="Each of these ids, links and files exists. What is said about them is not checked."
      >
        <Icon name="pass" />
        <span>{text}</span>
      </p>
    );
  }
  return (
    <>
      <Fold class={`tally ${hasMissing || hasGone ? 'incomplete' : ''}`} summary={<span>{text}</span>}>
        {() => <MissingList entry={entry} />}
      </Fold>
      {hasMissing && <CorrectButton endId={entry.id} />}
    </>
  );
}

function MissingList({ entry }: { entry: EndEntry }) {
  const references = lastTurn(entriesUpTo(entry.id)).flatMap((earlier) =>
    earlier.kind === 'text' ? (earlier.references ?? []) : [],
  );
  return (
    <ul class="missing-list">
      {entry.citations
        .filter((citation) => !citation.found)
        .map(({ text }) => {
          const reference = references.find((candidate) => candidate.text === text);
          const nearest = reference?.kind === 'element' ? reference.card : undefined;
          return (
            <li key={text}>
              <code>{text}</code>
              {reference?.kind === 'file' && reference.reason && <div class="muted">{reference.reason}</div>}
              {nearest && (
                <div>
                  Nearest: <ElementLink element={nearest}>{nearest.id}</ElementLink>
                </div>
              )}
            </li>
          );
        })}
      {entry.citations
        .filter(({ isGone }) => isGone)
        .map(({ text }) => {
          const reference = references.find((candidate) => candidate.text === text);
          const card = reference?.kind === 'element' ? reference.card : undefined;
          return (
            <li key={text}>
              {card ? <ElementLink element={card} /> : <code>{text}</code>}
              {card?.sourceState && <div class="muted">{SOURCE_STATE_SENTENCES[card.sourceState]}</div>}
            </li>
          );
        })}
      {entry.unchecked?.map(({ text, reason }) => (
        <li key={text}>
          <code>{text}</code>
          <div class="muted">Not checked. {reason}</div>
        </li>
      ))}
    </ul>
  );
}
