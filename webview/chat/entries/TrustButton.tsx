import { asksForTrust } from '../../../src/protocol/trust';
import { Button } from '../../shared/controls';
import { ask } from '../connection';
import { setup } from '../state';

export function isTrusted(): boolean {
  return setup.value?.agent.obstacle?.kind !== 'untrusted';
}

/** Shown under a refusal for want of trust, until the workspace has it. */
export function TrustButton({ refusal }: { refusal: string }) {
  if (!asksForTrust(refusal) || isTrusted()) return null;
  return (
    <div class="actions">
      <Button onClick={() => ask('view.run', { action: 'trust' })}>Manage Trust</Button>
    </div>
  );
}
