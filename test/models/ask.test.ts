/** `drbot ask --json`, with the real Claude Code, on every model in the folder `DRBOT_MODELS`. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { drbot } from '../support/drbotProcess';
import { createAgentHome } from '../support/pinnedAgents';
import { sequence, startScriptedApi, toolUse } from '../support/scriptedApi';

const models = path.resolve(process.env.DRBOT_MODELS ?? '');
const names = readdirSync(models).filter((name) => existsSync(path.join(models, name, 'expected.json')));

test.each(names)('%s is answered from its real data', async (name) => {
  const expected = JSON.parse(readFileSync(path.join(models, name, 'expected.json'), 'utf8'));
  const { elements, elementsByLayer } = expected.changesets.projected ?? expected;
  const { id, file, line } = expected.samples[0];
  const api = await startScriptedApi(sequence([toolUse('mcp__dr__find', { id })], `It is \`${id}\`.`));
  const home = createAgentHome(api.url);
  onTestFinished(() => api.close().then(home.remove));

  const { code, stdout } = await drbot(home, ['ask', 'What is it?', '--json', '-C', path.join(models, name)])
    .ended;
  const messages = stdout
    .trim()
    .split('\n')
    .map((message) => JSON.parse(message));
  expect(code, 'exit code').toBe(0);
  expect(messages[0].method).toBe('chat.started');
  expect(messages.filter(({ method }) => method === 'chat.response.chunk').length).toBeGreaterThan(2);
  expect(messages.find(({ method }) => method === 'chat.tool.result').params.result).toContain(
    `${file}:${line}`,
  );
  expect(messages.at(-1).result).toMatchObject({
    status: 'complete',
    citations: [{ text: id, found: true }],
  });

  const { system } = api.requests[0]!;
  expect(system).toContain(
    `Name: ${expected.name}\nSpec version: ${expected.specVersion ?? 'not recorded'}\n`,
  );
  expect(system).toContain(`It has ${elements} elements`);
  for (const [layer, count] of Object.entries(elementsByLayer))
    expect(system).toContain(`- ${layer} (${count})`);
});
