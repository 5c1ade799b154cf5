// `drbot chat` on a pseudo-terminal.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../support/agentTurns';
import { drbot } from '../../support/drbotProcess';
import { sequence, text, toolUse } from '../../support/scriptedApi';
import { world } from './setUp';

test('on a terminal, chat asks for approval, Ctrl+C stops an answer, and Ctrl+D ends it', async () => {
  const { home, root } = await world(
    sequence([toolUse('Bash', { command: 'touch made' })], {
      blocks: [text('Made, and more')],
      holdAfterDeltas: 1,
    }),
  );
  const { child, ended, seen } = drbot(home, ['chat', '-C', root], { terminal: true });
  for (const [cue, keys] of [
    ['> ', 'Make it\r'],
    ['Allow?', 'y\r'],
    ['Made,', '\x03'],
    ['Stopped.', '\x04'],
  ]) {
    await until(() => seen.stdout.includes(cue!));
    child.stdin.write(keys!);
  }
  expect((await ended).code).toBe(0);
  expect(readdirSync(root)).toContain('made');
});
