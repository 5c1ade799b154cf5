// An ACP agent for what the real adapter will not do. Every message, either way, is held to the SDK's schema, and
// one that breaks it ends the process with code 65. What it receives is appended to $HOME/fake-acp.jsonl.
//
// By default it offers nothing optional: no system prompt, no `session/load`, no modes and no models. Arguments:
//
//   sign-in        `session/new` needs `authenticate`, which is remembered in a file under HOME
//   forgetful      with sign-in, it is remembered only by the process
//   system-prompt  takes a system prompt
//   load           offers `session/load`, and replays a short history with no message ids
//   options        offers a mode and grouped models as config options
//   legacy-models  offers models in the older field
//   stuck-in-ask   is in its asking mode, and refuses a change; `stuck-in-wild` is in another
//   gemini         calls itself Gemini, and demands a sign-in for `session/load`
//   silent         never answers `initialize`
//   version-2      answers with another protocol version
//
// The question is a JSON list of steps, or else is echoed:
//
//   { "update": {…} }              a `session/update`
//   { "permission": {…}, "kinds": […], "withdraw": true }   a request for that tool call; says the outcome as text
//   { "request": "method", "params": {…} }                  any other request; says the error code as text
//   { "raw": "text" }              written as it is
//   { "late": "text", "ms": 50 }   says the text after that long, while the turn goes on to its end
//   { "stop": "reason" }, { "error": {…} }, { "result": … }  ends the turn (`result` is not checked)
//   { "do": "die" | "deaf" | "close-stdin" | "finish" }   `finish` answers with no newline, and exits
import { appendFileSync, closeSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { createInterface } from 'node:readline';
import Ajv from 'ajv/dist/2020.js';

const schemaFile = path.resolve(
  createRequire(import.meta.url).resolve('@agentclientprotocol/sdk'),
  '../../../../schema/v1/schema.json',
);
const { $defs } = JSON.parse(readFileSync(schemaFile, 'utf8'));
const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  code: { optimize: false },
});
ajv.addSchema({ $defs }, 'acp');

const has = (word) => process.argv.includes(word);
const inHome = (file) => path.join(process.env.HOME, file);
const sessionId = 'fake-session';
const awaited = new Map();
let signedIn = !has('sign-in') || existsSync(inHome('fake-acp-signed-in'));
let nextId = 0;

function checked(method, ending, value) {
  const name = Object.keys($defs).find((key) => $defs[key]['x-method'] === method && ending.test(key));
  if (name === undefined || ajv.validate(`acp#/$defs/${name}`, value)) return value;
  console.error(`${name} breaks the schema: ${ajv.errorsText()}`);
  process.exit(65);
}

const outgoing = /(Request|Notification)$/;
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const notify = (method, params) => send({ method, params: checked(method, outgoing, params) });
const update = (fields) => notify('session/update', { sessionId, update: fields });
const say = (text, sessionUpdate = 'agent_message_chunk') =>
  update({ sessionUpdate, content: { type: 'text', text } });

async function request(method, params) {
  const id = nextId++;
  send({ id, method, params: checked(method, outgoing, { sessionId, ...params }) });
  const { result, error } = await new Promise((resolve) => awaited.set(id, resolve));
  return error ?? checked(method, /Response$/, result);
}

const select = (id, options, currentValue) => ({
  id,
  name: id,
  category: id,
  type: 'select',
  options,
  currentValue,
});
const choices = (...values) => values.map((value) => ({ value, name: value.toUpperCase() }));
const configOptions = [
  select('mode', choices('wild', 'ask'), 'wild'),
  select('model', [{ group: 'all', name: 'All', options: choices('big', 'small') }], 'big'),
];

async function play(step) {
  if (step.update) update(step.update);
  if (step.late) setTimeout(say, step.ms, step.late);
  if (step.raw) process.stdout.write(step.raw);
  if (step.request) say(`${(await request(step.request, step.params)).code} `);
  if (step.permission) {
    const { kinds = ['allow_always', 'allow_once', 'reject_always', 'reject_once'] } = step;
    const options = kinds.map((kind) => ({ kind, name: kind, optionId: `id-${kind}` }));
    const answer = request('session/request_permission', { toolCall: step.permission, options });
    if (step.withdraw) notify('$/cancel_request', { requestId: nextId - 1 });
    const { outcome } = await answer;
    say(outcome?.optionId ?? 'cancelled');
  }
  if (step.do === 'die') process.stderr.write('panic: out of cheese\n', () => process.exit(3));
  if (step.do === 'deaf') process.on('SIGTERM', () => {});
  if (step.do === 'close-stdin') {
    process.stdin.destroy();
    closeSync(0);
  }
  if (step.do) {
    say('Going quiet.');
    await new Promise(() => setTimeout(() => process.exit(9), 120_000));
  }
}

const handlers = {
  initialize: () =>
    has('silent')
      ? new Promise(() => {})
      : {
          protocolVersion: has('version-2') ? 2 : 1,
          ...(has('gemini') && { agentInfo: { name: 'gemini-cli', version: '0.72.0' } }),
          agentCapabilities: {
            loadSession: has('load'),
            sessionCapabilities: has('system-prompt') ? { systemPrompt: {} } : {},
          },
          authMethods: [
            { id: 'browser', name: 'With a browser' },
            { id: 'broken', name: 'Broken', description: 'Always fails' },
            { id: 'tui', name: 'In a terminal', type: 'terminal', args: ['--login'], env: { MODE: 'login' } },
          ],
        },
  authenticate({ methodId }) {
    if (methodId !== 'browser') throw { code: -32603, message: 'No browser' };
    if (!has('forgetful')) writeFileSync(inHome('fake-acp-signed-in'), '');
    signedIn = true;
    return {};
  },
  'session/new'() {
    if (!signedIn) throw { code: -32000, message: 'Authentication required' };
    const models = { currentModelId: 'old', availableModels: [{ modelId: 'old', name: 'Old' }] };
    const currentModeId = ['ask', 'wild'].find((id) => has(`stuck-in-${id}`));
    const availableModes = ['ask', 'wild'].map((id) => ({ id, name: id }));
    if (currentModeId) return { sessionId, modes: { currentModeId, availableModes } };
    return { sessionId, ...(has('options') && { configOptions }), ...(has('legacy-models') && { models }) };
  },
  'session/load'() {
    if (has('gemini')) throw { code: -32000, message: 'Authentication required' };
    const history = readFileSync(inHome('fake-acp.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const { params } of history.filter(({ method }) => method === 'session/prompt')) {
      for (const { text } of params.prompt) say(text, 'user_message_chunk');
      say('Let me ');
      say('look.');
      update({ sessionUpdate: 'tool_call', toolCallId: 'old', title: 'Look', status: 'completed' });
      say('Found it.');
      say('[Request interrupted by user]', 'user_message_chunk');
    }
    return {};
  },
  'session/set_config_option': () => ({ configOptions }),
  'session/set_mode'() {
    throw { code: -32601, message: 'Method not found' };
  },
  'session/set_model': () => ({}),
  async 'session/prompt'({ prompt }, id) {
    const { text } = prompt.at(-1);
    if (!text.startsWith('[')) say(`You said: ${text}`);
    for (const step of text.startsWith('[') ? JSON.parse(text) : []) {
      if (step.stop) return { stopReason: step.stop };
      if (step.error) throw step.error;
      if ('result' in step) return new Promise(() => send({ id, result: step.result }));
      if (step.do === 'finish') {
        const last = JSON.stringify({ jsonrpc: '2.0', id, result: { stopReason: 'end_turn' } });
        return new Promise(() => process.stdout.write(last, () => process.exit(0)));
      }
      await play(step);
    }
    return { stopReason: 'end_turn' };
  },
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  appendFileSync(inHome('fake-acp.jsonl'), `${line}\n`);
  const message = JSON.parse(line);
  const { id, method, params } = message;
  if (method === undefined) return awaited.get(id)?.(message);
  checked(method, outgoing, params);
  if (id === undefined) return;
  try {
    send({ id, result: checked(method, /Response$/, await handlers[method](params, id)) });
  } catch (error) {
    send({ id, error: { code: error.code ?? -32603, message: error.message, data: error.data } });
  }
});
