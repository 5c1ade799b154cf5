import { useEffect } from 'preact/hooks';
import type { Setup } from '../../../src/protocol/chat';
import { ask, here, host } from '../connection';

const SEARCH_INTERVAL_MS = 3000;

/** Names the agent only if it can answer. While it is missing, the host is asked to look for it again. */
export function AgentName({ agent }: Pick<Setup, 'agent'>) {
  const { obstacle } = agent;
  const isMissing = obstacle?.kind === 'unavailable';
  useEffect(() => {
    if (!isMissing) return undefined;
    // A search that fails leaves the page as it is, which is still true.
    const search = () => void host.request('view.findAgent', here()).catch(() => undefined);
    const timer = setInterval(search, SEARCH_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isMissing]);

  const isOff = obstacle?.kind === 'untrusted';
  return (
    <button
      class="text-button"
      title={isMissing || isOff ? obstacle.message : 'Select the agent'}
      onClick={() => ask('view.run', { action: isOff ? 'trust' : 'selectAgent' })}
    >
      {isMissing ? 'No agent' : isOff ? 'Agent off' : agent.name}
    </button>
  );
}
