import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { ProposalEntry } from '../../../src/protocol/proposalCard';
import type { Entry, PlanEntry, TextEntry } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { KeepSelection } from '../markdown/KeepSelection';
import { Markdown } from '../markdown/Markdown';
import { Approval } from './Approval';
import { Fold } from './Fold';
import { QueryResult } from './QueryResult';
import { Question } from './Question';
import { ToolCard } from './ToolCard';
import { TurnEnd } from './TurnEnd';
import '../styles/proposal.css';

export function EntryView({ entry }: { entry: Entry }) {
  switch (entry.kind) {
    case 'user':
      return <Question entry={entry} />;
    case 'text':
      return <Prose entry={entry} />;
    case 'thinking':
      return (
        <Fold class="thinking" summary={<span>{entry.streaming ? 'Thinking…' : 'Thought'}</span>}>
          {() => <Prose entry={entry} />}
        </Fold>
      );
    case 'tool':
      return <ToolCard entry={entry} />;
    case 'approval':
      return <Approval entry={entry} />;
    case 'query':
      return <QueryResult entry={entry} />;
    case 'proposal':
      return <Proposal entry={entry} />;
    case 'plan':
      return <Plan entry={entry} />;
    case 'notice':
      return (
        <p class={entry.isWarning ? 'notice warning' : 'notice'}>
          <Icon name={entry.isWarning ? 'warning' : 'info'} />
          <span>{entry.text}</span>
        </p>
      );
    case 'end':
      return <TurnEnd entry={entry} />;
  }
}

const proposalCard = signal<typeof import('./ProposalCard') | undefined>(undefined);

/** The card's script is loaded with the first proposal. */
function Proposal({ entry }: { entry: ProposalEntry }) {
  useEffect(() => void import('./ProposalCard').then((loaded) => (proposalCard.value = loaded)), []);
  const Card = proposalCard.value?.ProposalCard;
  return Card ? <Card entry={entry} /> : null;
}

function Prose({ entry }: { entry: TextEntry }) {
  return (
    <KeepSelection class={entry.kind === 'text' ? 'answer' : 'thought'}>
      <Markdown
        text={entry.text}
        references={entry.references}
        streaming={entry.streaming}
        isChecked={entry.kind === 'text'}
      />
    </KeepSelection>
  );
}

const STEPS = {
  pending: { icon: 'circle-large', label: 'To do' },
  in_progress: { icon: 'arrow-circle-right', label: 'Under way' },
  completed: { icon: 'pass', label: 'Done' },
};

function Plan({ entry }: { entry: PlanEntry }) {
  return (
    <ul class="card plan" aria-label="Plan">
      {entry.steps.map(({ text, status }, index) => (
        <li key={index} class={status}>
          <Icon name={STEPS[status].icon} />
          <span class="visually-hidden">{STEPS[status].label}:</span>
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}
