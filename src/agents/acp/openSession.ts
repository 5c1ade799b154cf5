/** Opens a session on a connected agent, with as much of DrBot's set-up as the agent can take. */
import type { NewSessionRequest } from '@agentclientprotocol/sdk';
import type { Log } from '../../base/log';
import type { SessionOptions } from '../agent';
import { claudeAdapterMeta, isClaudeAdapter } from './claudeAdapter';
import { AcpRequestError, type AcpConnection } from './acpConnection';
import { SessionControls } from './controls';
import { newSession, sessionState, type InitializeResponse, type Update } from './acpMessages';
import { replayedMessages } from './replay';
import type { OpenedSession } from './acpSession';

export async function openSession(
  connection: AcpConnection,
  agentInfo: InitializeResponse,
  options: SessionOptions,
  log: Log,
): Promise<OpenedSession> {
  const request = sessionRequest(agentInfo, options);
  /** Neither a lost session nor a missing model is a reason to stop. */
  const ignoreRequestError = (error: unknown) => {
    if (!(error instanceof AcpRequestError) || error.needsSignIn) throw error;
    log.warn(error.message);
    return undefined;
  };

  const load = async (sessionId: string) => {
    const updates: Update[] = [];
    connection.onUpdate = (_sessionId, update) => updates.push(update);
    const state = await connection.request('session/load', { ...request, sessionId }, sessionState);
    return {
      controls: new SessionControls(connection, sessionId, state),
      resumed: true,
      replay: replayedMessages(updates),
    };
  };
  const create = async () => {
    const state = await connection.request('session/new', request, newSession);
    return { controls: new SessionControls(connection, state.sessionId, state), resumed: false, replay: [] };
  };

  const { resume, model } = options;
  const loaded =
    resume && agentInfo.agentCapabilities?.loadSession
      ? await load(resume).catch(ignoreRequestError)
      : undefined;
  const opened = loaded ?? (await create());
  await opened.controls.enterAskingMode();
  if (model && opened.controls.models.some(({ id }) => id === model))
    await opened.controls.setModel(model).catch(ignoreRequestError);
  return { ...opened, preamble: request.systemPrompt ? undefined : options.systemPrompt };
}

function sessionRequest(agentInfo: InitializeResponse, options: SessionOptions): NewSessionRequest {
  const { cwd, folders, toolbox, systemPrompt } = options;
  const { command, args, env = {} } = toolbox.command;
  const offers = agentInfo.agentCapabilities?.sessionCapabilities;
  return {
    cwd,
    mcpServers: [
      {
        name: toolbox.name,
        command,
        args,
        env: Object.entries(env).map(([name, value]) => ({ name, value })),
      },
    ],
    ...(offers?.additionalDirectories && {
      additionalDirectories: folders.filter((folder) => folder !== cwd),
    }),
    // Appended, as an agent may depend on its own prompt to use its tools.
    ...(offers?.systemPrompt && {
      systemPrompt: { mode: 'append', content: [{ type: 'text', text: systemPrompt }] },
    }),
    ...(isClaudeAdapter(agentInfo) && { _meta: claudeAdapterMeta(options) }),
  };
}
