/** Reads the response to `session/prompt`. */
import type { TokenUsage } from '../../protocol/agent';
import type { TurnEnd } from '../agent';
import type { AgentTurn } from '../agentTurn';
import type { PromptResponse } from './acpMessages';

const EARLY_STOPS = new Map([
  ['max_tokens', 'The answer reached the length limit. Ask the agent to go on.'],
  ['max_turn_requests', 'The agent reached its limit of steps for one message. Ask it to go on.'],
  ['refusal', 'The agent declined to go on. Try other words for the question.'],
]);

/** Emits a notice if the agent stopped early. */
export function turnEndOf(
  { stopReason, usage: tokens }: PromptResponse,
  turn: AgentTurn,
  isGemini: boolean,
): TurnEnd {
  const usage = tokens && usageOf(tokens, isGemini);
  if (stopReason === 'cancelled') return { status: 'cancelled', usage };
  if (stopReason === 'end_turn') return { status: 'complete', usage };
  const text = EARLY_STOPS.get(stopReason) ?? `The agent stopped early (${stopReason}). Ask it to go on.`;
  turn.emit({ type: 'notice', text, isWarning: true });
  return { status: 'complete', usage, stoppedEarly: stopReason === 'refusal' ? 'refusal' : 'limit' };
}

/** Gemini counts cached tokens as part of the input. In another agent, a total that leaves them out shows the same. */
function usageOf(tokens: NonNullable<PromptResponse['usage']>, isGemini: boolean): TokenUsage {
  const { inputTokens, outputTokens, cachedReadTokens, cachedWriteTokens, totalTokens } = tokens;
  const cached = cachedReadTokens + cachedWriteTokens;
  const includesCached = isGemini || (totalTokens === inputTokens + outputTokens && cached <= inputTokens);
  return { input: includesCached ? inputTokens : inputTokens + cached, output: outputTokens };
}
