import { expect, it } from 'vitest';
import { AcpTurnReader } from '../../../src/agents/acp/acpTurnReader';
import { forwardedLine } from '../../../src/agents/acp/claudeAdapter';
import { AgentTurn } from '../../../src/agents/agentTurn';
import { silentLog } from '../../../src/base/log';

it('keeps the answer that follows the late result of a stopped turn', () => {
  const events: unknown[] = [];
  const turn = new AgentTurn((event) => events.push(event), silentLog);
  const reader = new AcpTurnReader(turn, { name: 'dr', tools: [], command: { command: 'drbot', args: [] } });
  const forward = (message: object) => reader.readClaudeLine(forwardedLine({ message })!);

  forward({ type: 'result', subtype: 'error_during_execution', is_error: true });
  expect(reader.claudeFailure).toBeDefined();
  forward({ type: 'stream_event', event: { type: 'message_start' } });
  reader.read({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Still here.' } });

  expect(events).toMatchObject([{ type: 'delta', text: 'Still here.' }]);
  expect(reader.claudeFailure).toBeUndefined();
});
