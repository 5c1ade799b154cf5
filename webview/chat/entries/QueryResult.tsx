import type { SlashCommand } from '../../../src/protocol/chat';
import type { QueryEntry } from '../../../src/protocol/transcript';
import { Button, Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { CopyButton } from '../CopyButton';
import { ResultBody } from '../results/ResultBody';
import { setup } from '../state';

export function QueryResult({ entry }: { entry: QueryEntry }) {
  const title = entry.fallback ? 'Search results, not an answer' : entry.title;
  return (
    <section
      class={`card query ${entry.fallback ? 'fallback' : ''}`}
      aria-label={`Result of ${entry.title}`}
      role="group"
    >
      <div class="card-head">
        <Icon name={entry.failed ? 'error' : entry.fallback ? 'search' : 'list-tree'} />
        <strong class="ellipsis" title={title}>
          {title}
        </strong>
        {!entry.fallback && !entry.view && <CopyButton label="Copy result" text={() => entry.text} />}
      </div>
      <ResultBody entryId={entry.id} text={entry.text} view={entry.view} references={entry.references} />
      {!entry.failed && (
        <div class="actions">
          <DiagramButton query={entry.name} entryId={entry.id} />
          {commandNamed(entry.name)?.canBeReviewed && !entry.nothingToReview && (
            <Button onClick={() => ask('chat.review', { ...here(), entry_id: entry.id })}>
              Review with DrBot
            </Button>
          )}
          {entry.repair && (
            <Button secondary onClick={() => ask('proposal.fromResult', { ...here(), entry_id: entry.id })}>
              {entry.repair === 'sync' ? 'Sync model with code' : 'Update the model'}
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

export function DiagramButton({ query, entryId }: { query?: string; entryId: string }) {
  if (!commandNamed(query)?.hasDiagram) return null;
  return (
    <Button secondary onClick={() => ask('view.diagram', { ...here(), entry_id: entryId })}>
      Show diagram
    </Button>
  );
}

function commandNamed(name: string | undefined): SlashCommand | undefined {
  return setup.value?.commands.find((command) => command.name === name);
}
