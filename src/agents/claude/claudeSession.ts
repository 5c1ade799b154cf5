/** A conversation with one Claude Code process, over its stream-json and control protocols. */
import type { ModelChoice } from '../../protocol/agent';
import { errorMessage } from '../../base/errors';
import {
  AgentError,
  type AgentSession,
  type PermissionAnswer,
  type Prompt,
  type PromptBlock,
  type SessionOptions,
} from '../agent';
import type { AgentHost } from '../agentHost';
import type { AgentProcess } from '../process/agentProcess';
import { awaitResponse } from '../process/handshake';
import type { JsonObject } from '../process/lines';
import { ProcessSession } from '../processSession';
import type { Program } from '../../base/programs/findProgram';
import { promptBlocks } from '../prompt';
import type { AgentTurn } from '../agentTurn';
import { billingOf, cloudProviderOf } from './billing';
import { isRefusedSignIn } from '../claudeShared/apiRetries';
import { needsSignIn, turnError } from '../claudeShared/turnFailures';
import type { TurnFailure } from '../claudeShared/turnMonitor';
import { signInFailure } from './failures';
import {
  classify,
  initializeResponse,
  type ControlLine,
  type ControlRequest,
} from '../claudeShared/claudeMessages';
import { describeClaudeCall, questionsOf, answerMcpMessage } from './claudeTools';
import { ClaudeTurnReader, type TurnOutcome } from './claudeTurnReader';

interface SessionSetup {
  id: string;
  resumed: boolean;
  program: Program;
  options: SessionOptions;
}

type Response = Extract<ControlLine, { type: 'control_response' }>['response'];

export class ClaudeSession extends ProcessSession implements AgentSession {
  readonly id: string;
  readonly resumed: boolean;
  readonly replay = [];
  readonly takesImages = true;
  models: ModelChoice[] = [];
  readonly model: string | undefined;
  billing: string | undefined;
  checkpoint: string | undefined;

  private reader: ClaudeTurnReader | undefined;
  private keyVariable: string | undefined;
  private cloudProvider: string | undefined;
  private readonly pendingRequests = new Map<string, (response: Response) => void>();
  private requestCount = 0;

  constructor(
    agent: AgentProcess,
    host: AgentHost,
    private readonly setup: SessionSetup,
  ) {
    super(agent, host);
    this.id = setup.id;
    this.resumed = setup.resumed;
    this.model = setup.options.model;
    agent.onMessage = (message) => this.receive(message);
  }

  async initialize(): Promise<void> {
    const { systemPrompt, toolbox } = this.setup.options;
    const answer = await this.request('initialize', 'Update it with `claude update`, then try again.', {
      systemPrompt: [systemPrompt],
      // Otherwise a resumed session keeps the prompt that it began with.
      systemPromptSnapshot: false,
      sdkMcpServers: [toolbox.name],
    });
    const { models, account } = initializeResponse.parse(answer);
    this.models = models.map(({ value, displayName, description }) => ({
      id: value,
      name: displayName,
      description,
    }));
    this.billing = billingOf(account);
    this.cloudProvider = cloudProviderOf(account);
    this.keyVariable = [account?.apiKeySource, account?.tokenSource].find((name) =>
      name?.startsWith('ANTHROPIC_'),
    );
  }

  async setModel(model: string): Promise<void> {
    await this.request('set_model', 'Choose another model.', { model });
  }

  protected begin(prompt: Prompt, turn: AgentTurn): void {
    this.reader = new ClaudeTurnReader(turn, this.setup.options.toolbox);
    this.agent.send({
      type: 'user',
      message: { role: 'user', content: promptBlocks(prompt).map(contentBlock) },
      parent_tool_use_id: null,
      session_id: '',
      // Turns `@file` and `/command` off altogether, in the versions that know it.
      client_composed: true,
    });
  }

  protected requestStop(): void {
    this.sendRequest({ subtype: 'interrupt' });
  }

  private receive(message: JsonObject): void {
    const classified = classify(message);
    if (classified.class === 'unknown') {
      this.agent.diagnostics.note(`skipped an unknown line: ${JSON.stringify(message)}`);
      return;
    }
    if (classified.class === 'control') {
      this.receiveControl(classified.line);
      return;
    }
    const { line } = classified;
    if (!this.reader) {
      // A failure at launch comes as the result of a turn that never began.
      if (line.type === 'result') for (const error of line.errors ?? []) this.agent.diagnostics.record(error);
      return;
    }
    const isStoredMessage = line.type === 'user' || (line.type === 'assistant' && line.error === undefined);
    if (isStoredMessage && typeof message.uuid === 'string') this.checkpoint = message.uuid;
    const renewable = this.billing !== undefined && this.keyVariable === undefined;
    if (line.type === 'system' && isRefusedSignIn(line, { renewable })) {
      const failure = {
        code: 'authentication_failed',
        status: 401,
        text: 'the API refused the credentials (401)',
      };
      this.stop({ status: 'error', error: this.errorFor(failure) });
      return;
    }
    // An interrupt that arrives before Claude Code has taken up the message stops nothing.
    if (line.type === 'system' && line.subtype === 'init' && this.isStopping) this.requestStop();
    const outcome = this.reader.read(line);
    if (outcome) this.finish(outcome);
  }

  private errorFor(failure: TurnFailure): AgentError {
    return needsSignIn(failure) && this.cloudProvider === undefined
      ? signInFailure(this.setup.program, this.keyVariable)
      : turnError(failure, this.agent, this.cloudProvider);
  }

  private finish({ usage, failure }: TurnOutcome): void {
    this.reader = undefined;
    this.endTurn(
      failure ? { status: 'error', error: this.errorFor(failure), usage } : { status: 'complete', usage },
    );
  }

  private receiveControl(line: ControlLine): void {
    if (line.type === 'control_response')
      return this.pendingRequests.get(line.response.request_id)?.(line.response);
    const { request_id } = line;
    if (line.type === 'control_cancel_request') return this.reader?.turn.withdraw(request_id);

    const respond = (fields: object) =>
      this.agent.send({ type: 'control_response', response: { request_id, ...fields } });
    const succeed = (response: object) => respond({ subtype: 'success', response });
    const fail = (error: unknown) => respond({ subtype: 'error', error: errorMessage(error) });
    if (line.request?.subtype === 'can_use_tool') this.askPermission(request_id, line.request, succeed);
    else if (line.request?.subtype === 'mcp_message') {
      answerMcpMessage(line.request.message, this.setup.options.toolbox).then(
        (answer) => succeed({ mcp_response: answer }),
        fail,
      );
    } else fail('DrBot does not serve this request.');
  }

  private askPermission(
    requestId: string,
    { tool_name, input, tool_use_id }: Extract<ControlRequest, { subtype: 'can_use_tool' }>,
    respond: (response: object) => void,
  ): void {
    const call = describeClaudeCall(tool_name, input, this.setup.options.toolbox);
    const reply = (answer: PermissionAnswer = { allow: false }) =>
      respond(
        answer.allow
          ? {
              behavior: 'allow',
              updatedInput: { ...input, ...(answer.answers && { answers: answer.answers }) },
            }
          : { behavior: 'deny', message: answer.reason?.trim() || 'The user did not allow this.' },
      );
    if (!this.reader || this.isStopping) reply();
    else if (call.hostTool !== undefined) reply({ allow: true });
    else {
      // Started to bypass approvals, Claude Code asks only where its settings insist.
      const isBypassForbidden = this.setup.options.permissions === 'bypass';
      const questions = questionsOf(call);
      this.reader.turn.ask({ requestId, toolId: tool_use_id, questions, isBypassForbidden, ...call }, reply);
    }
  }

  private async request(subtype: string, ifRefused: string, fields: object): Promise<JsonObject> {
    const id = this.sendRequest({ subtype, ...fields });
    const arrival = new Promise<Response>((resolve) => this.pendingRequests.set(id, resolve));
    try {
      const answer = await awaitResponse(subtype, arrival, this.agent, this.host.timeouts.requestMs);
      if (answer.subtype === 'success') return answer.response ?? {};
      const reason = this.agent.diagnostics.clean(answer.error ?? 'it gave no reason');
      throw new AgentError('failed', `Claude Code refused "${subtype}": ${reason}. ${ifRefused}`);
    } finally {
      this.pendingRequests.delete(id);
    }
  }

  private sendRequest(request: object): string {
    const id = `drbot-${++this.requestCount}`;
    this.agent.send({ type: 'control_request', request_id: id, request });
    return id;
  }
}

function contentBlock(block: PromptBlock): object {
  if (typeof block === 'string') return { type: 'text', text: block };
  return { type: 'image', source: { type: 'base64', media_type: block.mediaType, data: block.data } };
}
