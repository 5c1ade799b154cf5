/** The messages that wait their turn. */
import type { Queued } from '../../src/protocol/chat';
import { chipsOf } from '../../src/protocol/chips';
import { isImage } from '../../src/protocol/images';
import { resultsToSend } from '../../src/protocol/results';
import { Button, IconButton } from '../shared/controls';
import { ask, here } from './connection';
import { ImageChips } from './images/ImageChips';
import { queue, rows } from './state';

export function Queue() {
  const { queued, paused } = queue.value;
  return (
    <>
      {queued.map((message) => (
        <QueuedMessage key={message.id} message={message} paused={paused} />
      ))}
      {paused && (
        <div class="queue-paused">
          <span class="muted">The queue waits for an answer.</span>
          <Button secondary onClick={() => ask('chat.resume', here())}>
            Send anyway
          </Button>
        </div>
      )}
    </>
  );
}

function QueuedMessage({ message, paused }: { message: Queued; paused: boolean }) {
  const attached = attachedNames(message).join(', ');
  return (
    <div class="queued">
      <span class="queued-label">{paused ? 'Waiting' : 'Queued'}</span>
      <div class="queued-message">
        <span class="ellipsis" title={message.text}>
          {message.text}
        </span>
        {attached && (
          <span class="ellipsis queued-label" title={attached}>
            With {attached}
          </span>
        )}
        <ImageChips images={message.attachments.filter(isImage)} />
      </div>
      <IconButton
        icon="close"
        label="Take back this message"
        onClick={() => ask('chat.unqueue', { ...here(), entry_id: message.id })}
      />
    </div>
  );
}

function attachedNames({ attachments, labels, results }: Queued): string[] {
  const entries = results.length > 0 ? rows.peek().map((row) => row.peek()) : [];
  const own = entries.filter((entry) => entry.kind === 'query').filter(({ id }) => results.includes(id));
  return [
    ...chipsOf(attachments, labels)
      .filter(({ attachment }) => !isImage(attachment))
      .map(({ label }) => label),
    ...resultsToSend(own).map(({ title }) => title),
  ];
}
