import { expect, test } from 'vitest';
import { CLAUDE_VERSIONS, createBench } from '../support/agentBench';
import { AS_ROOT, startHost } from '../support/agentHostProcess';
import { calling } from '../support/agentTurns';
import { toolUse } from '../support/scriptedApi';

test.each(CLAUDE_VERSIONS)('%s refuses bypass for root, and says what to do', async (_name, subject) => {
  const bench = await createBench(subject, calling(toolUse('Bash', { command: 'touch made' })));
  const { printed, closed } = await startHost(bench, 'Touch', { permissions: 'bypass' }, AS_ROOT);
  await closed;
  expect(printed).toEqual([
    { type: 'failure', message: expect.stringMatching(/as root\. Change the permission mode/) },
  ]);
  expect(bench.existing('made')).toEqual([]);
});
