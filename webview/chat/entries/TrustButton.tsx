import { asksForTrust } from '../../../src/protocol/trust';
import { Button } from '../../shared/controls';
import { ask } from '../connection';
import { setup } from '../state';

/** Shown under a refusal for want of trust, until the workspace has it. */
export function TrustButton({ refusal }: { refusal: string }) {
  if (!asksForTrust(refusal) || setup.value?.obstacle?.kind !== 'untrusted') return null;
  return (
    <div class="actions">
      <Button onClick={() => ask('view.run', { action: 'trust' })}>Manage Trust</Button>
    </div>
  );
}
