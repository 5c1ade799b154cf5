/** Reads Claude Code's announcements that it will retry a failed API call. */
import type { AgentEvent } from '../agent';
import type { SystemLine } from './claudeMessages';

/** Claude Code would retry for minutes. A token that can be renewed gets one retry, as a refusal renews it. */
export function isRefusedSignIn(line: SystemLine, { renewable }: { renewable: boolean }): boolean {
  return line.subtype === 'api_retry' && line.error_status === 401 && (!renewable || line.attempt > 1);
}

export function retryEvent({ attempt, max_retries, retry_delay_ms, error_status }: SystemLine): AgentEvent {
  const reason =
    error_status === undefined ? 'connection failed' : `${statusPhrase(error_status)} (${error_status})`;
  return { type: 'retry', attempt, maxAttempts: max_retries, delayMs: Math.round(retry_delay_ms), reason };
}

function statusPhrase(status: number): string {
  if (status === 401) return 'sign-in refused';
  if (status === 403) return 'access denied';
  if (status === 429) return 'rate limited';
  return status === 529 ? 'overloaded' : 'API error';
}
