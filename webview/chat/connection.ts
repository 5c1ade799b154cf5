/** The page's requests to the host. */
import { errorMessage } from '../../src/base/errors';
import type { ChatProtocol, Chip } from '../../src/protocol/chat';
import { chipsOf } from '../../src/protocol/chips';
import { commandNameOf } from '../../src/protocol/commands';
import { ResponseError, type Method, type Params } from '../../src/protocol/rpc';
import { connectToHost } from '../shared/host';
import { restoreDraft } from './composer/draft';
import { adoptDraft, shareDraft } from './composer/sharedDraft';
import { conversationId, isHelpShown, receive, requestError } from './state';

export const host = connectToHost<ChatProtocol>((notification) => {
  if (notification.method === 'view.draft') adoptDraft(notification.params.draft);
  else receive(notification);
  const { params } = notification;
  if ('returned' in params && params.returned.length > 0) void takeReturned(params.conversation_id);
});

/** The ids of the messages that are back in the box. A refused one can come from the host and from `send`. */
const restoredIds = new Set<string>();

/** The field that names the conversation on show. */
export const here = () => ({ conversation_id: conversationId.peek() });

/** Asks for the conversation, and from then on tells the host of the draft and the focus. */
export function start(): void {
  shareDraft((draft) => void host.request('view.setDraft', { draft }).catch(showError));
  addEventListener('focus', () => void host.request('view.focused', {}).catch(showError));
  ask('view.ready', {});
}

/** Makes a request whose result is not needed, and shows why if it fails. */
export function ask<M extends Method<ChatProtocol>>(method: M, params: Params<ChatProtocol, M>): void {
  requestError.value = undefined;
  host.request(method, params).catch(showError);
}

/**
 * Sends a question or runs a slash command. What the host refuses goes back into the draft.
 * The host takes two sends with one `id` for one message.
 */
export function send(message: string, chips: Chip[] = [], id: string = crypto.randomUUID()): void {
  requestError.value = undefined;
  isHelpShown.value = false;
  restoredIds.delete(id);
  const attachments = chips.map((chip) => chip.attachment);
  const request =
    commandNameOf(message) === undefined
      ? host.request('chat.send', { ...here(), message, message_id: id, attachments })
      : host.request('chat.query', { ...here(), command: message });
  const { conversation_id } = here();
  request.catch(async (error: unknown) => {
    if (!showError(error)) return;
    restoreOnce(id, message, chips);
    await takeReturned(conversation_id);
  });
}

async function takeReturned(conversation_id: string): Promise<void> {
  // The host keeps the messages if this fails, and offers them again when the chat is next shown.
  const taken = await host.request('chat.takeReturned', { conversation_id }).catch(() => undefined);
  for (const { id, text, attachments, labels } of taken?.messages.toReversed() ?? []) {
    restoreOnce(id, text, chipsOf(attachments, labels));
  }
}

function restoreOnce(id: string, text: string, chips: Chip[]): void {
  if (restoredIds.has(id)) return;
  restoredIds.add(id);
  restoreDraft(text, chips);
}

/** Shows the error, unless the transcript already does. Says whether it did. */
function showError(error: unknown): boolean {
  const inTranscript = error instanceof ResponseError && error.data !== undefined;
  if (!inTranscript) requestError.value = errorMessage(error);
  return !inTranscript;
}
