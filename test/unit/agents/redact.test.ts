import { expect, test } from 'vitest';
import { redact, redactingLog } from '../../../src/agents/redact';

const SECRET = 'Zq81'.repeat(6);

test.each([
  `sk-ant-api03-${SECRET}`,
  `ghp_${SECRET}`,
  `AIza${SECRET}`,
  `eyJ${SECRET}.${SECRET}.${SECRET}`,
  `Authorization: Bearer ${SECRET}`,
  `authorization: Basic ${SECRET}`,
  `x-api-key: ${SECRET}`,
  `{"access_token":"${SECRET}"}`,
  JSON.stringify(JSON.stringify({ apiKey: SECRET })),
  `AWS_SECRET_ACCESS_KEY=${SECRET}`,
  `https://me:${SECRET}@proxy.test/`,
  `https://api.test/v1?key=${SECRET}&x=1`,
  `agent --api-key ${SECRET}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END`,
])('hides %s', (text) => {
  const shown = redact(`before ${text}`);
  expect(shown).not.toContain('Zq81');
  expect(shown).toMatch(/^before .*\[redacted\]/s);
});

test.each([
  'security.policy.task-scheduler-access-control',
  'input_tokens: 12345, max_tokens: 64000',
  'Invalid API key · Fix external API key',
  'https://example.test:8080/a@b',
])('leaves %s alone', (text) => {
  expect(redact(text)).toBe(text);
});

test('a log hides the values of secret variables, whatever they look like', () => {
  const lines: string[] = [];
  const env = { MY_TOKEN: 'plain words $1', USE_KEY: 'true', HOME: '/home/someone' };
  const log = redactingLog({ info: (line) => lines.push(line), warn: (line) => lines.push(line) }, env);
  log.info('sent plain words $1');
  log.warn('true in /home/someone: plain words $1');
  expect(lines).toEqual(['sent [redacted]', 'true in /home/someone: [redacted]']);
});
