/** What a proposal leaves for the agent. */
import { useSignal } from '@preact/signals';
import {
  absentElements,
  type ProposalEntry,
  type ProposalFollowUp,
} from '../../../src/protocol/proposalCard';
import { Button } from '../../shared/controls';
import { ask, here } from '../connection';
import { setup } from '../state';
import { Fold } from './Fold';
import { useFocusOnNewRow } from './proposalFocus';
import { Summary } from './ProposalText';
import { withShortPaths } from './shortPaths';

const OPEN_AT_FIRST = 20;

export function followUp({ id }: ProposalEntry, follow_up: ProposalFollowUp): void {
  ask('proposal.followUp', { ...here(), entry_id: id, follow_up });
}

export function isAgentMissing(): boolean {
  return setup.value?.obstacle?.kind === 'unavailable';
}

export function OpenQuestions({ entry }: { entry: ProposalEntry }) {
  const shown = useSignal(OPEN_AT_FIRST);
  const { open, target, state } = entry;
  const list = useFocusOnNewRow(shown.value);
  const absent = absentElements(entry);
  const hasModel = target.kind !== 'new' || state === 'applied';
  return (
    <div class="proposal-open">
      <Fold class="" summary={<span>{`${open.length} left open, to avoid a guess`}</span>}>
        {() => (
          <ul ref={list}>
            {open.slice(0, shown.value).map((question, index) => (
              <li key={index} title={question.summary}>
                <Summary of={question} absent={absent} reword={question.summaryParts && withShortPaths} />
              </li>
            ))}
            {open.length > shown.value && (
              <li>
                <button class="text-button" onClick={() => (shown.value = open.length)}>
                  Show {open.length - shown.value} more
                </button>
              </li>
            )}
          </ul>
        )}
      </Fold>
      {hasModel && !isAgentMissing() && (
        <div class="actions">
          <Button secondary onClick={() => followUp(entry, 'open')}>
            Hand these to DrBot
          </Button>
        </div>
      )}
    </div>
  );
}
