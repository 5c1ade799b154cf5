/** The page's requests to the host. */
import { slashCommandOf, type ChatProtocol, type Chip } from '../../src/protocol/chat';
import { errorMessage } from '../../src/base/errors';
import { ResponseError, type Method, type Params } from '../../src/protocol/rpc';
import { connectToHost } from '../shared/host';
import { attach, restoreDraft } from './composer/draft';
import { requestError, conversationId, receive, setup } from './state';

export const host = connectToHost<ChatProtocol>(receive);

/** The field that names the conversation on show. */
export const here = () => ({ conversation_id: conversationId.peek() });

/** Makes a request whose result is not needed, and shows why if it fails. */
export function ask<M extends Method<ChatProtocol>>(method: M, params: Params<ChatProtocol, M>): void {
  requestError.value = undefined;
  host.request(method, params).catch(showError);
}

/** Sends a question or runs a slash command. What the host refuses goes back into the draft. */
export function send(message: string, chips: Chip[] = []): void {
  requestError.value = undefined;
  const request = slashCommandOf(message, setup.peek()?.commands ?? [])
    ? host.request('chat.query', { ...here(), command: message })
    : host.request('chat.send', { ...here(), message, attachments: chips.map((chip) => chip.attachment) });
  request.catch((error: unknown) => {
    if (!showError(error)) return;
    restoreDraft(message);
    attach(...chips);
  });
}

/** Shows the error, unless the transcript already does. */
function showError(error: unknown): boolean {
  const inTranscript = error instanceof ResponseError && error.data !== undefined;
  if (!inTranscript) requestError.value = errorMessage(error);
  return !inTranscript;
}
