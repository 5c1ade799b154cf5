import { isRecord } from '../../../src/base/collections';
import type { SlashCommand } from '../../../src/protocol/chat';
import { groupsMarkdown } from '../../../src/protocol/groupsMarkdown';
import { resultLabel } from '../../../src/protocol/results';
import type { ResultView } from '../../../src/protocol/resultView';
import { reviewOverlayFor } from '../../../src/protocol/reviewOverlay';
import type { QueryEntry, ToolEntry } from '../../../src/protocol/transcript';
import { Button, Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { CopyButton } from '../CopyButton';
import { ResultBody } from '../results/ResultBody';
import { useResultView } from '../results/useResultView';
import { setup } from '../state';
import { QueryText } from './QueryText';
import { TrustButton } from './TrustButton';

export function QueryResult({ entry }: { entry: QueryEntry }) {
  const { view } = entry;
  const title = entry.fallback ? 'Search results, not an answer' : resultLabel(entry);
  return (
    <section
      class={`card query ${entry.fallback ? 'fallback' : ''}`}
      aria-label={`Result of ${entry.title}`}
      role="group"
    >
      {view ? (
        <DrawnResult entry={entry} title={title} view={view} />
      ) : (
        <TextResult entry={entry} title={title} />
      )}
      {entry.failed ? <TrustButton refusal={entry.text} /> : <Actions entry={entry} />}
    </section>
  );
}

interface ResultProps {
  entry: QueryEntry;
  title: string;
}

function DrawnResult({ entry, title, view }: ResultProps & { view: ResultView }) {
  const result = useResultView(entry.id, { view, references: entry.references ?? [] });
  const shown = result.view;
  return (
    <>
      <Head
        entry={entry}
        title={title}
        copy={shown?.kind === 'groups' ? () => groupsMarkdown(shown) : undefined}
      />
      <ResultBody entryId={entry.id} result={result} />
    </>
  );
}

/** A failure, or a result that was stored without a view. */
function TextResult({ entry, title }: ResultProps) {
  return (
    <>
      <Head entry={entry} title={title} copy={() => entry.text} />
      <QueryText text={entry.text} references={entry.references} />
    </>
  );
}

function Head({ entry, title, copy }: ResultProps & { copy?: () => string }) {
  return (
    <div class="card-head">
      <Icon name={entry.failed ? 'error' : entry.fallback ? 'search' : 'list-tree'} />
      <strong class="ellipsis" title={entry.title}>
        {title}
      </strong>
      {copy && !entry.fallback && <CopyButton label="Copy result" text={copy} />}
    </div>
  );
}

function Actions({ entry }: { entry: QueryEntry }) {
  const target = { entry_id: entry.id };
  const hasAgent = setup.value?.obstacle?.kind !== 'unavailable';
  return (
    <div class="actions">
      <DiagramButton query={entry.name} entry={entry} />
      {commandNamed(entry.name)?.canBeReviewed && !entry.nothingToReview && hasAgent && (
        <Button onClick={() => ask('chat.review', { ...here(), ...target })}>Review with DrBot</Button>
      )}
      {reviewOverlayFor(entry.name, entry.input) && !entry.nothingToReview && (
        <Button secondary onClick={() => ask('view.diagram', { ...here(), ...target })}>
          Show on map
        </Button>
      )}
      {entry.repair && (
        <Button secondary onClick={() => ask('proposal.fromResult', { ...here(), ...target })}>
          {entry.repair === 'sync' ? 'Sync model with code' : 'Update the model'}
        </Button>
      )}
    </div>
  );
}

/** The diagram draws today's model and its own links, so it is not offered for a result of anything else. */
export function DiagramButton({ query, entry }: { query?: string; entry: QueryEntry | ToolEntry }) {
  const { at, base, code } = isRecord(entry.input) ? entry.input : {};
  if (!commandNamed(query)?.hasDiagram || at || base || code) return null;
  return (
    <Button secondary onClick={() => ask('view.diagram', { ...here(), entry_id: entry.id })}>
      Show diagram
    </Button>
  );
}

function commandNamed(name: string | undefined): SlashCommand | undefined {
  return setup.value?.commands.find((command) => command.name === name);
}
