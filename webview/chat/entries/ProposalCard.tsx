import { count } from '../../../src/base/text';
import { targetText } from '../../../src/protocol/proposal';
import {
  chosenChanges,
  isPending,
  relevantWarnings,
  type ProposalAction,
  type ProposalEntry,
} from '../../../src/protocol/proposalCard';
import { asksForTrust } from '../../../src/protocol/trust';
import { Button, Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { Fold } from './Fold';
import { ProposalChanges } from './ProposalChanges';
import { noteAction, useFocusAfterAction } from './proposalFocus';
import { followUp, isAgentMissing, OpenQuestions } from './ProposalFollowUps';
import { isTrusted, TrustButton } from './TrustButton';

interface Props {
  entry: ProposalEntry;
}

function act(entry: ProposalEntry, action: ProposalAction): void {
  noteAction(entry);
  ask('proposal.act', { ...here(), entry_id: entry.id, action });
}

export function ProposalCard({ entry }: Props) {
  useFocusAfterAction(entry);
  if (entry.state === 'replaced' || entry.state === 'discarded') return <FoldedProposal entry={entry} />;
  const hasChanges = entry.changes.length > 0;
  return (
    <section class={`card proposal ${entry.state}`} role="group" aria-label={entry.title}>
      <div class="card-head">
        <Icon name={entry.state === 'applied' ? 'pass' : 'request-changes'} />
        <strong>{entry.title}</strong>
        {hasChanges && <span class="proposal-count">{count(entry.changes.length, 'change')}</span>}
      </div>
      {hasChanges && <ProposalChanges entry={entry} />}
      {!hasChanges && entry.problems.length === 0 && (
        <p class="proposal-note">
          {entry.open.length > 0 ? 'Nothing can be changed without a guess.' : 'There is nothing to change.'}
        </p>
      )}
      {entry.state !== 'applied' && <Warnings entry={entry} />}
      {hasChanges && <Decision entry={entry} />}
      {entry.open.length > 0 && <OpenQuestions entry={entry} />}
    </section>
  );
}

function FoldedProposal({ entry }: Props) {
  const label = entry.state === 'replaced' ? 'Replaced' : 'Discarded';
  return (
    <Fold
      class="proposal"
      summary={
        <span
          data-focus-for={entry.id}
        >{`${label}: proposal of ${count(entry.changes.length, 'change')}`}</span>
      }
    >
      {() => (
        <>
          <ProposalChanges entry={entry} />
          <div class="actions">
            <Button secondary onClick={() => act(entry, 'reopen')}>
              Reopen
            </Button>
          </div>
        </>
      )}
    </Fold>
  );
}

/** A problem with a listed change is shown on that change. */
function Warnings({ entry }: Props) {
  const listed = new Set(entry.changes.map(({ operation }) => operation));
  const problems = entry.problems
    .filter(
      ({ operation, message }) =>
        (operation === undefined || !listed.has(operation)) && message !== entry.refusal,
    )
    .map(({ message }) => ({ icon: 'error', text: message }));
  const warnings = relevantWarnings(entry).map((text) => ({ icon: 'warning', text }));
  return (
    <>
      {[...problems, ...warnings].map(({ icon, text }) => (
        <p key={text} class="proposal-note marked">
          <Icon name={icon} />
          <span>{text}</span>
        </p>
      ))}
    </>
  );
}

function Decision({ entry }: Props) {
  const chosen = chosenChanges(entry).length;
  const { changes, target, state } = entry;
  const share =
    chosen === changes.length ? count(chosen, 'change') : `${chosen} of ${count(changes.length, 'change')}`;
  const applied = target.kind === 'changeset' ? `Staged ${share} in "${target.name}".` : `Applied ${share}.`;
  return (
    <>
      <p class="proposal-note" role="status">
        {state === 'applied' ? applied : `${state === 'undone' ? 'Undone. ' : ''}${targetText(target)}`}
      </p>
      <Refusal entry={entry} />
      {isPending(entry) ? <PendingActions entry={entry} chosen={chosen} /> : <AppliedActions entry={entry} />}
      {isPending(entry) && (
        <Fold class="proposal-checked" summary={<span>What was checked</span>}>
          {() => <p>{entry.checked}</p>}
        </Fold>
      )}
    </>
  );
}

/** A refusal shows that a sync may be out of date, so it offers a new one. */
function Refusal({ entry }: Props) {
  const { refusal, origin } = entry;
  if (!refusal) return null;
  const isLifted = asksForTrust(refusal) && isTrusted();
  const canSyncAgain = origin === 'sync' && isPending(entry) && isTrusted();
  return (
    <>
      {!isLifted && (
        <p class="proposal-note marked" role="alert">
          <Icon name="error" />
          <span>{refusal}</span>
        </p>
      )}
      <TrustButton refusal={refusal} />
      {canSyncAgain && (
        <p class="proposal-note proposal-links">
          <button class="text-button" onClick={() => ask('chat.query', { ...here(), command: '/sync' })}>
            Sync again
          </button>
        </p>
      )}
    </>
  );
}

function PendingActions({ entry, chosen }: Props & { chosen: number }) {
  return (
    <div class="actions" data-focus-for={entry.id}>
      <Button disabled={chosen === 0} onClick={() => act(entry, 'apply')}>
        {`Apply ${count(chosen, 'change')}`}
      </Button>
      <Button
        secondary
        disabled={chosen === 0}
        onClick={() => ask('view.proposalDiff', { ...here(), entry_id: entry.id })}
      >
        Show diff
      </Button>
      {entry.target.kind !== 'new' && <ShowOnMap entry={entry} disabled={chosen === 0} />}
      <Button secondary onClick={() => act(entry, 'discard')}>
        Discard
      </Button>
    </div>
  );
}

function AppliedActions({ entry }: Props) {
  return (
    <div class="actions" data-focus-for={entry.id}>
      {entry.target.kind === 'new' && !isAgentMissing() && (
        <Button title="Ask the agent to propose the next layer" onClick={() => followUp(entry, 'deepen')}>
          Deepen with DrBot
        </Button>
      )}
      <Button secondary onClick={() => act(entry, 'undo')}>
        Undo
      </Button>
      <ShowOnMap entry={entry} />
    </div>
  );
}

function ShowOnMap({ entry, disabled }: Props & { disabled?: boolean }) {
  return (
    <Button
      secondary
      disabled={disabled}
      onClick={() => ask('view.diagram', { ...here(), entry_id: entry.id })}
    >
      Show on map
    </Button>
  );
}
