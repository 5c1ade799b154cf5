import { expect, test } from 'vitest';
import { describeClaudeCall } from '../../../src/agents/claude/claudeTools';
import { builtInTools } from '../../../src/agents/claudeShared/claudePolicy';

test('PowerShell, the only shell on Windows without Git Bash, is offered and read as a shell', () => {
  const toolbox = { name: 'dr', tools: [], command: { command: 'drbot', args: [] } };
  expect(builtInTools('ask')).toContain('PowerShell');
  expect(builtInTools('readOnly')).not.toContain('PowerShell');
  expect(describeClaudeCall('PowerShell', { command: 'Remove-Item a' }, toolbox).command).toBe(
    'Remove-Item a',
  );
});
