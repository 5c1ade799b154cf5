import type { Account } from '../claudeShared/claudeMessages';

const PROVIDERS = new Map([
  ['bedrock', 'Amazon Bedrock'],
  ['vertex', 'Google Vertex AI'],
  ['foundry', 'Microsoft Foundry'],
]);

/** Which kind of sign-in pays. Claude Code prefers a cloud provider to a key, and a key to a subscription. */
export function billingOf(account: Account): string | undefined {
  const { apiProvider = 'firstParty', apiKeySource = 'none', tokenSource = 'none' } = account ?? {};
  if (apiProvider !== 'firstParty') return PROVIDERS.get(apiProvider) ?? apiProvider;
  if (apiKeySource !== 'none') return 'API key';
  if (account?.subscriptionType) return `${account.subscriptionType} subscription`;
  return tokenSource === 'none' ? undefined : 'Access token';
}
