/**
 * A scripted loopback stand-in for the Anthropic Messages API: enough for the real Claude Code to complete turns
 * with no network and no account.
 *
 *     const api = await startScriptedApi((request) =>
 *       request.toolResults.length > 0 ? 'Done.' : [thinking('Look first.'), toolUse('Bash', { command: 'ls' })],
 *     );
 *
 * The calls that agents make on the side (a title, a suggested prompt, a model probe) are answered here. They reach
 * neither the script nor `requests`.
 */
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { nextId, sendJson, sendReply, type Block, type HttpError, type Reply } from './scriptedApiReplies';

export type { Block, Reply } from './scriptedApiReplies';

export interface ApiRequest {
  /** Its place in `requests`. */
  index: number;
  body: RequestBody;
  /** The body as it was sent, to search for a text anywhere in the conversation. */
  raw: string;
  headers: http.IncomingHttpHeaders;
  system: string;
  toolNames: string[];
  /** The text blocks of the latest user message. */
  userTexts: string[];
  /** The last of them. */
  userText: string;
  /** The tool results in the latest user message. */
  toolResults: { id: string; text: string; isError: boolean }[];
  /** Whether the client hung up before the reply ended. */
  aborted: boolean;
}

export type Script = (request: ApiRequest) => Reply | Promise<Reply>;

export interface ScriptedApi {
  url: string;
  requests: ApiRequest[];
  /** Replaces the script. */
  script(script: Script): void;
  close(): Promise<void>;
}

type Content = string | ContentBlock[];

interface ContentBlock {
  type: string;
  text?: string;
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
  source?: { media_type: string; data: string };
}

interface RequestBody {
  model: string;
  stream?: boolean;
  system?: Content;
  tools?: { name: string }[];
  messages: { role: string; content: Content }[];
}

/** An array fixes the deltas; a string is split into words. */
export const text = (value: string | string[]): Block => ({ type: 'text', parts: toParts(value) });
export const thinking = (value: string | string[]): Block => ({ type: 'thinking', parts: toParts(value) });

export function toolUse(name: string, input: unknown, id = nextId('toolu')): Block {
  return { type: 'tool_use', id, name, input };
}

export function httpError(status: number, type: string, message: string, headers = {}): HttpError {
  return { status, headers, error: { type, message } };
}

/** A promise that holds a scripted reply until the test lets it go on. */
export function gate(): { until: Promise<void>; open: () => void } {
  let open!: () => void;
  const until = new Promise<void>((resolve) => (open = resolve));
  return { until, open };
}

/** Plays the replies in order, then repeats the last. */
export function sequence(...replies: (Reply | Script)[]): Script {
  let position = 0;
  return (request) => {
    const reply = replies[Math.min(position++, replies.length - 1)] ?? 'ok';
    return typeof reply === 'function' ? reply(request) : reply;
  };
}

export async function startScriptedApi(script: Script = () => 'ok', { port = 0 } = {}): Promise<ScriptedApi> {
  const requests: ApiRequest[] = [];

  async function handle(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const raw = (await buffer(incoming)).toString('utf8');
    const route = new URL(incoming.url ?? '/', 'http://scripted').pathname;
    if (incoming.method === 'HEAD') return void response.writeHead(200).end();
    if (route === '/v1/messages/count_tokens') {
      return sendJson(response, 200, { input_tokens: Math.ceil(raw.length / 4) });
    }
    if (route !== '/v1/messages') return sendReply(response, httpError(404, 'not_found_error', route));

    const request = summarise(raw, incoming.headers, requests.length);
    if (isSideCall(request)) return sendReply(response, 'Untitled', request.body);
    requests.push(request);
    response.on('close', () => (request.aborted = !response.writableEnded));
    return sendReply(response, await script(request), request.body);
  }

  const server = http.createServer((incoming, response) => {
    handle(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      // A 5xx would be retried for minutes, and hide the broken script.
      else void sendReply(response, httpError(400, 'invalid_request_error', `Script: ${String(error)}`));
    });
  });
  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(port, '127.0.0.1', resolve),
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    script: (next) => (script = next),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** A turn always offers tools, as DrBot has no mode without them. */
function isSideCall({ toolNames, userTexts }: ApiRequest): boolean {
  return toolNames.length === 0 || userTexts.some((block) => block.startsWith('[SUGGESTION MODE'));
}

function summarise(raw: string, headers: http.IncomingHttpHeaders, index: number): ApiRequest {
  const body = JSON.parse(raw) as RequestBody;
  // The CLI may append entries with the role "system", so the last is not always the user's.
  const latest = toBlocks(body.messages.findLast((message) => message.role === 'user')?.content);
  const userTexts = textsOf(latest);
  return {
    index,
    body,
    raw,
    headers,
    system: textsOf(body.system).join('\n'),
    toolNames: (body.tools ?? []).map((tool) => tool.name),
    userTexts,
    userText: userTexts.at(-1) ?? '',
    toolResults: latest
      .filter((block) => block.type === 'tool_result')
      .map((block) => ({
        id: block.tool_use_id ?? '',
        text: textsOf(block.content).join('\n'),
        isError: block.is_error === true,
      })),
    aborted: false,
  };
}

function toBlocks(content: Content = []): ContentBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function textsOf(content?: Content): string[] {
  return toBlocks(content).flatMap((block) => block.text ?? []);
}

function toParts(value: string | string[]): string[] {
  return Array.isArray(value) ? value : value.split(/(?<= )/);
}
