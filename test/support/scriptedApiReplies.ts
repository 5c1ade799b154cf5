/** Writes a scripted reply in the wire format of the Messages API. */
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export type Block =
  | { type: 'text' | 'thinking'; parts: string[] }
  | { type: 'tool_use'; id: string; name: string; input: unknown };

export interface HttpError {
  status: number;
  headers: Record<string, string>;
  error: { type: string; message: string };
}

export interface Message {
  blocks: Block[];
  stopReason?: string;
  /** Why the API refused, with a `stopReason` of `refusal`. */
  refusalCategory?: string;
  inputTokens?: number;
  headers?: Record<string, string>;
  /** Before each delta. */
  delayMs?: number;
  /** Destroys the socket after this many deltas. */
  cutAfterDeltas?: number;
  /** Sends an `error` event after this many deltas. */
  errorAfterDeltas?: number;
  /** Stalls after this many deltas, until `until` settles or, without it, for good. */
  holdAfterDeltas?: number;
  until?: Promise<unknown>;
}

export type Reply = string | Block[] | Message | HttpError;

const SIGNATURE = 'c2NyaXB0ZWQ=';
let lastId = 0;

export const nextId = (prefix: string): string => `${prefix}_scripted${String(++lastId).padStart(4, '0')}`;

export async function sendReply(
  response: ServerResponse,
  reply: Reply,
  request: { model?: string; stream?: boolean } = {},
): Promise<void> {
  if (typeof reply === 'string') reply = [{ type: 'text', parts: reply.split(/(?<= )/) }];
  if (Array.isArray(reply)) reply = { blocks: reply };
  if ('error' in reply) {
    return sendJson(response, reply.status, { type: 'error', error: reply.error }, reply.headers);
  }
  const usesTool = reply.blocks.some((block) => block.type === 'tool_use');
  const stopReason = reply.stopReason ?? (usesTool ? 'tool_use' : 'end_turn');
  const head = {
    id: nextId('msg'),
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { input_tokens: reply.inputTokens ?? 10, output_tokens: 1 },
  };
  if (request.stream) return sendStream(response, head, { ...reply, stopReason });
  sendJson(response, 200, { ...head, content: reply.blocks.map(wholeBlock), stop_reason: stopReason });
}

export function sendJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}

async function sendStream(response: ServerResponse, head: object, reply: Message): Promise<void> {
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'request-id': nextId('req'),
    ...reply.headers,
  });
  const closed = new Promise((resolve) => response.once('close', resolve));
  const emit = (type: string, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  emit('message_start', { message: head });
  let sent = 0;
  for (const [index, block] of reply.blocks.entries()) {
    const { start, deltas } = streamedBlock(block);
    emit('content_block_start', { index, content_block: start });
    for (const delta of deltas) {
      if (reply.delayMs) await sleep(reply.delayMs);
      if (sent === reply.holdAfterDeltas) await Promise.race([closed, reply.until ?? closed]);
      if (response.destroyed) return;
      if (sent === reply.cutAfterDeltas) {
        // The earlier deltas must reach the client before the socket dies.
        await sleep(50);
        return void response.destroy();
      }
      if (sent === reply.errorAfterDeltas) {
        emit('error', { error: { type: 'overloaded_error', message: 'Overloaded' } });
        return void response.end();
      }
      emit('content_block_delta', { index, delta });
      sent++;
    }
    emit('content_block_stop', { index });
  }
  emit('message_delta', {
    delta: {
      stop_reason: reply.stopReason,
      stop_sequence: null,
      ...(reply.refusalCategory && { stop_details: { type: 'refusal', category: reply.refusalCategory } }),
    },
    usage: { output_tokens: sent },
  });
  emit('message_stop');
  response.end();
}

function wholeBlock(block: Block): object {
  if (block.type === 'tool_use') return block;
  const whole = block.parts.join('');
  return block.type === 'text'
    ? { type: 'text', text: whole }
    : { type: 'thinking', thinking: whole, signature: SIGNATURE };
}

function streamedBlock(block: Block): { start: object; deltas: object[] } {
  if (block.type === 'tool_use') {
    const json = JSON.stringify(block.input);
    const half = Math.ceil(json.length / 2);
    return {
      start: { ...block, input: {} },
      deltas: [json.slice(0, half), json.slice(half)].map((part) => ({
        type: 'input_json_delta',
        partial_json: part,
      })),
    };
  }
  if (block.type === 'text') {
    return {
      start: { type: 'text', text: '' },
      deltas: block.parts.map((part) => ({ type: 'text_delta', text: part })),
    };
  }
  return {
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: [
      ...block.parts.map((part) => ({ type: 'thinking_delta', thinking: part })),
      { type: 'signature_delta', signature: SIGNATURE },
    ],
  };
}
