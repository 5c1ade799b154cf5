/** Ends every refusal that trusting the workspace would lift. An error reaches the editor and the page as text alone. */
export const TRUST_REMEDY = 'Trust this workspace, and try again.';

export function asksForTrust(message: string): boolean {
  return message.endsWith(TRUST_REMEDY);
}
