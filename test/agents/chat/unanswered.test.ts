// Turns that the real Claude Code reports as a success, or under the wrong cause.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { REAL_AGENTS, type AgentChoice } from '../../support/agentBench';
import { until } from '../../support/agentTurns';
import { CLAUDE } from '../../support/pinnedAgents';
import { httpError, sequence, text, toolUse, type Script } from '../../support/scriptedApi';
import { VALVE, world } from './setUp';

async function chat(agents: AgentChoice, script: Script, { settings = {}, env = {} } = {}) {
  const { open, home, api } = await world(script);
  mkdirSync(path.join(home.home, '.claude'));
  writeFileSync(path.join(home.home, '.claude/settings.json'), JSON.stringify(settings));
  Object.assign(home.env, env);
  const rig = open({ agents, agent: agents.acpAgents ? 'adapter' : 'claude' });
  const entries = () => rig.conversation.transcript.entries;
  const notices = () =>
    entries()
      .flatMap((entry) => (entry.kind === 'notice' ? entry.text : []))
      .join('\n');
  return { ...rig, api, entries, notices };
}

const hook = (event: string, command: string) => ({
  settings: { hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } },
});
const failedWith = (message: RegExp) => ({
  status: 'error',
  exit_code: 1,
  error_message: expect.stringMatching(message),
});
const lookAround = () => [text('Looking.'), toolUse('Bash', { command: 'echo hi' })];

describe.each(REAL_AGENTS)('%s', (name, agent) => {
  test('an empty answer, one that ends at a tool call, a refusal and a 403 each fail with their cause', async () => {
    const rig = await chat(agent, () => 'Hello.');
    await rig.send('Hello');
    expect(rig.notices()).toBe('');

    rig.api.script(() => ({ blocks: [] }));
    expect(await rig.send('One')).toMatchObject(failedWith(/ended its turn without an answer/));
    rig.api.script(sequence(lookAround(), { blocks: [] }));
    expect(await rig.send('Two')).toMatchObject(failedWith(/after a tool call, without an answer/));
    rig.api.script(() => ({ blocks: [text('Well')], stopReason: 'refusal' }));
    expect(await rig.send('Three')).toMatchObject(failedWith(/other words/));
    rig.api.script(() => httpError(403, 'permission_error', 'Your region is not served'));
    expect(await rig.send('Four')).toMatchObject(
      failedWith(/Your region is not served.*may use this model/s),
    );
    expect(rig.entries().at(-1)).toMatchObject({ kind: 'end', failure: { kind: 'failed' } });
  });

  test("a blocked prompt fails, and DrBot's context is neither shown nor tallied", async () => {
    const rig = await chat(agent, () => 'Never.', hook('UserPromptSubmit', 'echo No secrets >&2; exit 2'));
    const result = await rig.send('Hello', [{ kind: 'element', id: VALVE }]);
    // The oldest version does not pass the hook's words on.
    const cause = name.endsWith('119') ? /a hook kept the question/ : /a hook kept the question.*No secrets/;
    expect(result).toMatchObject({ ...failedWith(cause), full_response: '', citations: [] });
    expect(JSON.stringify(rig.entries().slice(1))).not.toContain('drbot-context');
  });

  test('a turn that a hook stops fails, and keeps its text', async () => {
    const rig = await chat(
      agent,
      sequence(lookAround(), 'Never.'),
      hook('PostToolUse', `echo '{"continue":false}'`),
    );
    expect(await rig.send('Hello')).toMatchObject({
      ...failedWith(/a hook stopped the turn/),
      full_response: 'Looking.',
    });
  });

  test('a denied command and a stopped one are not failures, and a stopped turn has no usage', async () => {
    const run = (command: string) => [toolUse('Bash', { command })];
    const rig = await chat(agent, sequence(run('touch a'), run('touch b')));
    const ended = rig.send('Run');
    const { request_id } = await until(() => rig.all('chat.permission.request')[0]);
    await rig.request('chat.permission.answer', { ...rig.here, request_id, decision: 'deny' });
    await until(() => rig.all('chat.permission.request')[1]);
    rig.conversation.cancel();
    await ended;
    expect(rig.entries().filter(({ kind }) => kind === 'tool')).toMatchObject([
      { state: 'denied' },
      { state: 'stopped' },
    ]);
    expect(rig.entries().at(-1)).toMatchObject({ status: 'cancelled', usage: undefined });
  });

  test('where the settings forbid bypass, the user gets the card', async () => {
    const settings = { permissions: { disableBypassPermissionsMode: 'disable' } };
    // As root, Claude Code refuses the flag before it reads the setting, unless it is told that it is in a sandbox.
    const rig = await chat(agent, sequence([toolUse('Bash', { command: 'touch a' })], 'Denied.'), {
      settings,
      env: { IS_SANDBOX: '1' },
    });
    rig.settings.permissions = 'bypass';
    const ended = rig.send('Run');
    const { request_id } = await until(() => rig.all('chat.permission.request')[0]);
    await rig.request('chat.permission.answer', { ...rig.here, request_id, decision: 'deny' });
    await ended;
    expect(rig.notices()).toContain('does not allow this approval to be bypassed');
    expect(rig.api.requests[1]?.toolResults).toMatchObject([{ isError: true }]);
  });
});

describe('Claude Code says so when it', () => {
  const claude = { claudePath: CLAUDE };

  test('takes refused text back and changes the model', async () => {
    const refused = {
      blocks: [text('See api.operation.gone.')],
      stopReason: 'refusal',
      refusalCategory: 'cyber',
    };
    // Claude Code tries the same model once more before it falls back.
    const rig = await chat(
      claude,
      sequence({ ...refused, blocks: [text('First try.')] }, refused, 'Another answer.'),
    );
    expect(await rig.send('Hello')).toMatchObject({
      status: 'complete',
      full_response: 'First try.\n\nAnother answer.',
      citations: [],
    });
    expect(rig.notices()).toContain('took back what it had begun');
    expect(rig.notices()).toContain(`switched to ${rig.api.requests[2]?.body.model}`);
  });

  test('goes on after a refusal', async () => {
    const rig = await chat(
      claude,
      sequence({ blocks: [text('Well')], stopReason: 'refusal' }, 'Something else.'),
    );
    await rig.send('Hello');
    expect(rig.notices()).toContain('safeguards stopped the response');
  });

  test('summarises the conversation', async () => {
    const rig = await chat(
      claude,
      sequence('One.', { blocks: [text('Two.')], inputTokens: 990_000 }, 'More.'),
    );
    for (const message of ['One', 'Two', 'Three']) await rig.send(message);
    expect(rig.all('chat.activity').map(({ activity }) => activity)).toContainEqual(
      expect.stringContaining('summarising'),
    );
    expect(rig.notices()).toContain('summarised the earlier conversation');
  });

  test('bills extra usage', async () => {
    const headers = {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-overage-status': 'allowed',
    };
    const env = { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: 'dummy-token-for-tests' };
    const rig = await chat(claude, () => ({ blocks: [text('Hello.')], headers }), { env });
    await rig.send('Hello');
    expect(rig.notices()).toContain('billed as extra usage');
  });
});
