// `drbot chat` on a pseudo-terminal.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../support/agentTurns';
import { drbot } from '../../support/drbotProcess';
import { fakeAcpAgent } from '../../support/fakeAcpAgent';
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

test.each(['ask', 'chat'])(
  '%s shows the diff of an edit, and no line typed ahead answers the next request',
  async (command) => {
    const { home, root } = await world();
    const edit = (path: string, newText: string) => ({
      permission: {
        toolCallId: path,
        kind: 'edit',
        title: 'Edit',
        content: [{ type: 'diff', path, oldText: 'old\n', newText }],
      },
    });
    const question = JSON.stringify([edit('/a.ts', 'new\u202e\n'), edit('/b.ts', 'other\n')]);
    const agent = ['--acp', `"${process.execPath}" "${fakeAcpAgent().args[0]}"`];
    const args = [command, ...(command === 'ask' ? [question] : []), '-C', root, ...agent];
    const { child, ended, seen } = drbot(home, args, { terminal: true, env: { NO_COLOR: '1' } });
    if (command === 'chat') {
      await until(() => seen.stdout.includes('> '));
      child.stdin.write(`${question}\r`);
    }
    await until(() => seen.stdout.includes('Allow?'));
    expect(seen.stdout).toMatch(/\/a\.ts\s+- old\s+\+ new\\u\{202e\}/);
    child.stdin.write('y\r');
    await until(() => seen.stdout.includes('id-allow_once'));
    child.stdin.write('y\r');
    await until(() => /\+ other.*Allow\?/s.test(seen.stdout));
    child.stdin.write('n\r');
    await until(() => seen.stdout.includes('id-reject_once'));
    expect(seen.stdout).toContain('Ignored, as it was typed before');
    child.stdin.write('\x04');
    await ended;
  },
);
