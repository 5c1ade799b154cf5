import { expect, test } from 'vitest';
import { billingOf } from '../../../src/agents/claude/billing';

test.each([
  [{ apiKeySource: 'apiKeyHelper', subscriptionType: 'Claude Max' }, 'API key'],
  [{ apiKeySource: 'none', subscriptionType: 'Claude Max' }, 'Claude Max subscription'],
  [{ apiProvider: 'bedrock', apiKeySource: 'ANTHROPIC_API_KEY' }, 'Amazon Bedrock'],
  [{ apiProvider: 'firstParty', tokenSource: 'ANTHROPIC_AUTH_TOKEN' }, 'Access token'],
  [{ tokenSource: 'none' }, undefined],
  [undefined, undefined],
])('%j is billed as %s', (account, billing) => {
  expect(billingOf(account)).toBe(billing);
});
