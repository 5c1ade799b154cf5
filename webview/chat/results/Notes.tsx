/** What limits a result, with the button that lifts the limit where there is one. */
import type { RerunAction, ViewNote } from '../../../src/protocol/resultView';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';

export function Notes({ entryId, notes }: { entryId: string; notes: ViewNote[] }) {
  if (notes.length === 0) return null;
  return (
    <div class="result-notes">
      {notes.map(({ text, isWarning, action }, index) => (
        <p key={index} class={isWarning ? 'warning' : undefined}>
          <Icon name={isWarning ? 'warning' : 'info'} />
          <span>
            {isWarning && <span class="visually-hidden unselectable">Warning: </span>}
            {text} {action && <RerunButton entryId={entryId} action={action} />}
          </span>
        </p>
      ))}
    </div>
  );
}

export function RerunButton({
  entryId,
  action: { label, changes },
}: {
  entryId: string;
  action: RerunAction;
}) {
  return (
    <button class="text-button" onClick={() => ask('chat.rerun', { ...here(), entry_id: entryId, changes })}>
      {label}
    </button>
  );
}
