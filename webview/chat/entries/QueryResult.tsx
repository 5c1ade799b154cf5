import { DRAWN_QUERIES, REVIEWED_QUERIES } from '../../../src/protocol/chat';
import type { QueryEntry } from '../../../src/protocol/transcript';
import { Button, Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { CopyButton } from '../CopyButton';
import { QueryText } from './QueryText';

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
        {!entry.fallback && <CopyButton label="Copy result" text={() => entry.text} />}
      </div>
      <QueryText text={entry.text} references={entry.references} />
      {!entry.failed && (
        <div class="actions">
          <DiagramButton query={entry.name} entryId={entry.id} />
          {REVIEWED_QUERIES.includes(entry.name) && (
            <Button onClick={() => ask('chat.review', { ...here(), entry_id: entry.id })}>
              Review with DrBot
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

export function DiagramButton({ query, entryId }: { query?: string; entryId: string }) {
  if (query === undefined || !DRAWN_QUERIES.includes(query)) return null;
  return (
    <Button secondary onClick={() => ask('view.diagram', { ...here(), entry_id: entryId })}>
      Show diagram
    </Button>
  );
}
