import type { Account } from '../claudeShared/claudeMessages';

const PROVIDERS = new Map([
  ['bedrock', 'Amazon Bedrock'],
  ['vertex', 'Google Vertex AI'],
  ['foundry', 'Microsoft Foundry'],
]);

/** Which kind of sign-in pays. Claude Code prefers a cloud provider to a key, and a key to a subscription. */
export function billingOf(account: Account): string | undefined {
  const { apiKeySource = 'none', tokenSource = 'none' } = account ?? {};
  const provider = cloudProviderOf(account);
  if (provider !== undefined) return provider;
  if (apiKeySource !== 'none') return 'API key';
  if (account?.subscriptionType) return `${account.subscriptionType} subscription`;
  return tokenSource === 'none' ? undefined : 'Access token';
}

export function cloudProviderOf(account: Account): string | undefined {
  const { apiProvider = 'firstParty' } = account ?? {};
  return apiProvider === 'firstParty' ? undefined : (PROVIDERS.get(apiProvider) ?? apiProvider);
}
