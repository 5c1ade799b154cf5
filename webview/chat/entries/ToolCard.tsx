import { toolSubject, type ToolEntry } from '../../../src/protocol/transcript';
import { revealHidden } from '../../../src/protocol/visible';
import { Icon, Spinner } from '../../shared/controls';
import { ResultBody, viewOfToolCall } from '../results/ResultBody';
import { Fold } from './Fold';
import { Diffs } from './Diffs';
import { inputText, Output } from './Output';
import { DiagramButton } from './QueryResult';

const STATES = {
  running: { label: 'Running', icon: undefined },
  done: { label: 'Done', icon: 'check' },
  failed: { label: 'Failed', icon: 'error' },
  denied: { label: 'Denied', icon: 'circle-slash' },
  stopped: { label: 'Stopped', icon: 'circle-slash' },
};

export function ToolCard({ entry }: { entry: ToolEntry }) {
  const { label, icon } = STATES[entry.state];
  const subject = entry.command ?? toolSubject(entry.input);
  const summary = (
    <>
      <span class="tool-name ellipsis">{entry.query ?? entry.name}</span>
      <span class={`tool-subject ellipsis ${/\s/.test(subject) ? '' : 'keep-end'}`} title={subject}>
        <bdi>{subject === entry.name ? '' : subject}</bdi>
      </span>
      <span class={`tool-state ${entry.state}`} title={label}>
        {icon ? <Icon name={icon} /> : <Spinner />}
        <span class="visually-hidden">{label}</span>
      </span>
    </>
  );
  return (
    <Fold class="tool" summary={summary}>
      {() => (
        <>
          <p class="caption">Input</p>
          <Output text={revealHidden(entry.command ?? inputText(entry.input))} />
          <Diffs diffs={entry.diffs} />
          {entry.result !== undefined && (
            <>
              <p class="caption">{entry.state === 'failed' ? 'Error' : 'Result'}</p>
              {entry.query ? (
                <ResultBody
                  entryId={entry.id}
                  text={entry.result}
                  view={viewOfToolCall(entry)}
                  references={entry.references}
                />
              ) : (
                <Output text={entry.result || '(no output)'} />
              )}
            </>
          )}
          {entry.state === 'done' && <DiagramButton query={entry.query} entryId={entry.id} />}
        </>
      )}
    </Fold>
  );
}
