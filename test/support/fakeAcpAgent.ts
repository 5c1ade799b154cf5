import { readFileSync } from 'node:fs';
import path from 'node:path';
import { repositoryFile } from './pinnedAgents';

/** An entry for `acpAgents`. The top of fakeAcpAgentProgram.mjs lists the traits, and the steps that drive a turn. */
export function fakeAcpAgent(...traits: string[]): { command: string; args: string[] } {
  return {
    command: process.execPath,
    args: [repositoryFile('test/support/fakeAcpAgentProgram.mjs'), ...traits],
  };
}

/** The parameters of each message of one method that the fake has received. */
export function receivedByFake(home: string, method: string): Record<string, unknown>[] {
  return readFileSync(path.join(home, 'fake-acp.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { method?: string; params: Record<string, unknown> })
    .filter((message) => message.method === method)
    .map((message) => message.params);
}
