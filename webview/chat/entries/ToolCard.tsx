import { toolSubject, type ToolEntry } from '../../../src/protocol/transcript';
import { revealHidden } from '../../../src/protocol/visible';
import { Icon, Spinner } from '../../shared/controls';
import { ResultBody } from '../results/ResultBody';
import { useResultView } from '../results/useResultView';
import { isApprovalWaiting } from '../state';
import { Fold } from './Fold';
import { Diffs } from './Diffs';
import { inputText, Output } from './Output';
import { DiagramButton } from './QueryResult';
import { QueryText } from './QueryText';

const STATES = {
  running: { label: 'Running', icon: undefined },
  pending: { label: 'Pending', icon: 'circle-large' },
  done: { label: 'Done', icon: 'check' },
  failed: { label: 'Failed', icon: 'error' },
  denied: { label: 'Denied', icon: 'circle-slash' },
  stopped: { label: 'Stopped', icon: 'circle-slash' },
  problems: { label: 'The proposal has problems', icon: 'warning' },
};

export function ToolCard({ entry }: { entry: ToolEntry }) {
  const state = shownState(entry);
  const { label, icon } = STATES[state];
  const subject = entry.command ?? toolSubject(entry.input);
  const shownSubject = elementNameOf(subject, entry) ?? subject;
  const summary = (
    <>
      <span class="tool-name ellipsis">{entry.query ?? entry.name}</span>
      <span class={`tool-subject ellipsis ${/\s/.test(shownSubject) ? '' : 'keep-end'}`} title={subject}>
        <bdi>{subject === entry.name ? '' : shownSubject}</bdi>
      </span>
      <span class={`tool-state ${state}`} title={label}>
        {icon ? <Icon name={icon} /> : <Spinner />}
        <span class="visually-hidden">{label}</span>
      </span>
    </>
  );
  return (
    <Fold class="tool" summary={summary}>
      {() =>
        entry.query && entry.state === 'done' ? <AgentQuery entry={entry} /> : <RawCall entry={entry} />
      }
    </Fold>
  );
}

/** An agent announces its calls before it asks for them, so none is shown as running while an approval waits. */
function shownState(entry: ToolEntry): keyof typeof STATES {
  if (entry.problemCount) return 'problems';
  if (entry.state === 'running' && isApprovalWaiting.value) return 'pending';
  return entry.state;
}

/** Returns undefined unless the call's result names an element by this id. */
function elementNameOf(id: string, { references = [] }: ToolEntry): string | undefined {
  const reference = references.find(({ text, found }) => found && text === id);
  return reference?.kind === 'element' ? reference.card?.name : undefined;
}

/** The entry holds only the text that the agent read, so the host makes the view when the card is opened. */
function AgentQuery({ entry }: { entry: ToolEntry }) {
  const result = useResultView(entry.id);
  if (result.view === undefined && result.isLoading) return <Spinner />;
  return (
    <>
      <ResultBody entryId={entry.id} result={result} />
      <DiagramButton query={entry.query} entry={entry} />
      <Fold class="agent-text" summary="What the agent asked and read" startsOpen={result.view === undefined}>
        {() => <RawCall entry={entry} />}
      </Fold>
    </>
  );
}

function RawCall({ entry }: { entry: ToolEntry }) {
  return (
    <>
      <p class="caption">Input</p>
      <Output text={revealHidden(entry.command ?? inputText(entry.input))} />
      <Diffs diffs={entry.diffs} />
      {entry.result !== undefined && (
        <>
          <p class="caption">{entry.state === 'failed' ? 'Error' : 'Result'}</p>
          {entry.query ? (
            <QueryText text={entry.result} references={entry.references} />
          ) : (
            <Output text={entry.result || '(no output)'} />
          )}
        </>
      )}
    </>
  );
}
