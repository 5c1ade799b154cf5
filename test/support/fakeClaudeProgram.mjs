#!/usr/bin/env node
// A stand-in for Claude Code, for the faults that the real one will not produce. Give its path (FAKE_CLAUDE in
// fakeClaude.ts) as `claudePath`. It needs `node` on PATH and a HOME, and no API.
//
// It answers "Answer N to: <question>", where N counts the questions of the session. `--resume` keeps the count, in
// a file under HOME. A word in the question changes the turn, and words can be combined:
//
//   !slow        20 ms between words            !permission  asks to run `touch made`, and reports the decision
//   !split       one byte a write               !unannounced asks the same with no tool call before it
//   !crlf        CRLF line ends                 !withdraw    asks, then withdraws the request
//   !garbage     text, escape codes and         !tool        calls the host's first tool with {}
//                unknown or malformed events    !request     sends a control request that no host serves
//   !huge        a tool result of 10 MB         !retry       abandons a draft, retries after a 529, starts again
//   !flood       20 MB on stderr                !leak        prints its API key on stderr
//   !child       starts a command that ignores SIGTERM, in a group of its own; its pid is the tool's input
//   !grouped     starts a command in its own group, and writes the pid to the file `pids`
//
// These cut the answer after "Answer N ":
//
//   !die         exits with code 3              !hang        falls silent until interrupted
//   !halfline    half a line, then exit 3       !deaf        falls silent; ignores interrupts, stdin's end, SIGTERM
//   !fail        an API error as "success"      !endless     a line that never ends
//   !mute        closes stdout and stays      !refused     announces the retry of a 401, then falls silent
//
// These follow a whole answer:
//
//   !nonewline   no newline after the result, then exit 0 (unless !linger)
//   !linger      ignores stdin's end and SIGTERM from then on
//   !late        sends more text and a permission request after the result
//   !last        exits with code 0 at the next message, without a word
//
// FAKE_CLAUDE_LAUNCH in the environment spoils the launch: `silent` never answers `initialize`, `old` rejects a
// flag, `crash` exits with code 7, `refuse` answers with an error, `banner` prints a shell's greeting first.
// `sparse` says nothing of itself in `initialize`, and never answers `--version` but notes it in $HOME/asked-version.
import { spawn } from 'node:child_process';
import { appendFileSync, closeSync, existsSync, readFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const args = process.argv.slice(2);
const launch = process.env.FAKE_CLAUDE_LAUNCH;
const id = args[args.findIndex((arg) => arg === '--resume' || arg === '--session-id') + 1];
const store = path.join(process.env.HOME, `.fake-claude-${id}`);
const awaited = new Map();
let turn = { words: new Set() };
let stubborn = false;
let serial = 0;
let server;

const has = (word) => turn.words.has(`!${word}`);
const nextId = (prefix) => `${prefix}_${process.pid}_${++serial}`;

/** Blocking, so that nothing is lost to an exit. */
function write(text, descriptor = 1) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) {
    try {
      at += writeSync(descriptor, bytes, at, has('split') ? 1 : bytes.length - at);
    } catch (error) {
      if (error.code !== 'EAGAIN') return;
    }
  }
}

function exit(code, complaint) {
  if (complaint) write(`${complaint}\n`, 2);
  process.exit(code);
}

const send = (message) => write(JSON.stringify(message) + (has('crlf') ? '\r\n' : '\n'));
const stream = (event) => send({ type: 'stream_event', event });
const delta = (text) =>
  stream({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } });
const assistant = (messageId, block, more) =>
  send({ type: 'assistant', message: { id: messageId, content: [block] }, ...more });
const result = (more) => ({
  type: 'result',
  subtype: 'success',
  is_error: false,
  usage: { input_tokens: 10, output_tokens: 5 },
  ...more,
});

function request(body, requestId = nextId('request')) {
  send({ type: 'control_request', request_id: requestId, request: body });
  return Promise.race([new Promise((resolve) => awaited.set(requestId, resolve)), turn.interrupted]);
}

function callTool(name, input) {
  const toolId = nextId('tool');
  assistant(nextId('msg'), { type: 'tool_use', id: toolId, name, input });
  return toolId;
}

function endTool(toolId, content, isError = false) {
  send({
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: toolId, content, is_error: isError }] },
  });
}

function becomeStubborn() {
  stubborn = true;
  process.on('SIGTERM', () => {});
  // A test that fails must not leave it for good.
  setTimeout(() => exit(9), 120_000);
}

async function askPermission() {
  const input = { command: 'touch made' };
  const toolId = has('unannounced') ? nextId('tool') : callTool('Bash', input);
  const requestId = nextId('request');
  const answer = request(
    { subtype: 'can_use_tool', tool_name: 'Bash', input, tool_use_id: toolId },
    requestId,
  );
  const decision = has('withdraw') ? undefined : (await answer)?.response;
  if (!decision) send({ type: 'control_cancel_request', request_id: requestId });
  endTool(toolId, decision?.message ?? decision?.behavior ?? 'withdrawn', decision?.behavior !== 'allow');
}

async function useHostTool() {
  const mcp = async (method, params) => {
    const message = { jsonrpc: '2.0', id: ++serial, method, params };
    return (await request({ subtype: 'mcp_message', server_name: server, message }))?.response.mcp_response
      .result;
  };
  const name = (await mcp('tools/list'))?.tools[0].name;
  if (!name) return;
  const toolId = callTool(`mcp__${server}__${name}`, {});
  const outcome = await mcp('tools/call', { name, arguments: {} });
  if (outcome) endTool(toolId, outcome.content, outcome.isError);
}

async function beforeAnswer() {
  if (has('garbage')) {
    write(
      'Welcome to the machine!\n\x1b[2J\n{"type":"assistant","message":7}\n[1,2]\nnull\n{"broken\n\x1b[0m',
    );
    send({ type: 'from_the_future' });
  }
  if (has('flood')) write(`${'noise '.repeat(16)}\n`.repeat(200_000), 2);
  if (has('leak')) write(`using ${process.env.ANTHROPIC_API_KEY}\n`, 2);
  if (has('huge')) endTool(callTool('Read', { file_path: 'big' }), 'é'.repeat(5 * 1024 * 1024));
  if (has('permission') || has('unannounced') || has('withdraw')) await askPermission();
  if (has('tool')) await useHostTool();
  if (has('request')) endTool(callTool('Ask', {}), (await request({ subtype: 'from_the_future' }))?.subtype);
  if (has('child')) {
    const child = spawn('sh', ['-c', 'trap "" TERM; echo; exec sleep 120'], { detached: true });
    await new Promise((resolve) => child.stdout.once('data', resolve));
    callTool('Bash', { command: 'sleep 120', pid: child.pid });
  }
  if (has('grouped')) {
    callTool('Bash', { command: 'sleep 120' });
    await request({ subtype: 'from_the_future' });
    appendFileSync('pids', `${spawn('sleep', ['120']).pid}\n`);
  }
  if (has('retry')) {
    stream({ type: 'message_start', message: { id: nextId('msg') } });
    delta('An abandoned draft');
    send({
      type: 'system',
      subtype: 'api_retry',
      attempt: 1,
      max_retries: 10,
      retry_delay_ms: 5,
      error_status: 529,
    });
  }
}

async function midAnswer() {
  if (has('halfline')) write('{"type":"assistant","message":{"con');
  if (has('die') || has('halfline')) exit(3, 'panic: out of cheese');
  if (has('mute')) closeSync(1);
  if (has('endless')) write('x'.repeat(65 * 1024 * 1024));
  if (has('deaf') || has('mute') || has('endless')) await new Promise(() => {});
  if (has('refused')) send({ type: 'system', subtype: 'api_retry', attempt: 1, error_status: 401 });
  if (has('hang') || has('refused')) await turn.interrupted;
}

async function answer(question) {
  if (has('last')) exit(0);
  const current = (turn = { words: new Set(question.match(/![a-z]+/g)) });
  current.interrupted = new Promise((resolve) => (current.interrupt = resolve));
  if (has('deaf') || has('linger')) becomeStubborn();
  appendFileSync(store, '.');
  const text = `Answer ${readFileSync(store).length} to: ${question}`;
  send({ type: 'system', subtype: 'init', session_id: id });
  await beforeAnswer();

  const messageId = nextId('msg');
  stream({ type: 'message_start', message: { id: messageId } });
  for (const [index, word] of text.split(/(?<= )/).entries()) {
    if (index === 2) await midAnswer();
    if (index === 2 && has('fail')) {
      assistant(nextId('msg'), { type: 'text', text: 'API Error: 500 Broken' }, { error: 'server_error' });
      return send(result({ is_error: true }));
    }
    if (has('slow')) await sleep(20);
    if (current.stopped) return send(result({ subtype: 'error_during_execution', is_error: true }));
    delta(word);
  }
  assistant(messageId, { type: 'text', text });
  if (has('nonewline')) {
    write(JSON.stringify(result()));
    return has('linger') || exit(0);
  }
  send(result());
  if (has('late')) {
    assistant(nextId('msg'), { type: 'text', text: 'Too late' });
    const late = await request({
      subtype: 'can_use_tool',
      tool_name: 'Bash',
      input: { command: 'touch late' },
    });
    write(`late request: ${late?.response.behavior}\n`, 2);
  }
}

function serve({ request_id, request: { subtype, sdkMcpServers, model } }) {
  const respond = (fields) => send({ type: 'control_response', response: { request_id, ...fields } });
  if (launch === 'silent' || (subtype === 'interrupt' && has('deaf'))) return;
  if (launch === 'refuse' || model === 'missing') return respond({ subtype: 'error', error: 'Not today' });
  if (subtype === 'initialize') [server] = sdkMcpServers;
  if (subtype === 'interrupt') {
    turn.stopped = true;
    turn.interrupt?.();
  }
  if (launch === 'sparse') return respond({ subtype: 'success' });
  const models = ['default', 'small'].map((value) => ({ value, displayName: `Fake ${value}` }));
  respond({ subtype: 'success', response: { models, account: { apiKeySource: 'ANTHROPIC_API_KEY' } } });
}

if (launch === 'sparse' && args.includes('--version')) {
  appendFileSync(path.join(process.env.HOME, 'asked-version'), '');
  await sleep(60_000);
}
if (args.includes('--version')) {
  write('9.9.9 (Claude Code)\n');
  exit(0);
}
if (launch === 'old') exit(1, "error: unknown option '--include-partial-messages'");
if (launch === 'crash') exit(7, 'libfoo.so: cannot open shared object file');
if (launch === 'banner') write('Last login: Monday\r\n\x1b]0;{title}\x07\x1b[1;32m$ ');
if (args.includes('--resume') && !existsSync(store)) exit(1, `No conversation found with session ID: ${id}`);

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const message = JSON.parse(line);
    if (message.type === 'control_request') serve(message);
    else if (message.type === 'control_response')
      awaited.get(message.response.request_id)?.(message.response);
    else void answer(message.message.content.at(-1).text);
  })
  .on('close', () => stubborn || exit(0));
