/** Opens a session on a connected agent, with as much of DrBot's set-up as the agent can take. */
import type { NewSessionRequest } from '@agentclientprotocol/sdk';
import type { Log } from '../../base/log';
import type { SessionOptions } from '../agent';
import { claudeAdapterMeta, isClaudeAdapter } from './claudeAdapter';
import { AcpRequestError, type AcpConnection } from './acpConnection';
import { SessionControls } from './controls';
import { newSession, sessionState, type InitializeResponse, type Update } from './acpMessages';
import { replayedMessages } from './replay';
import { probeToolServer } from './toolServerProbe';
import type { OpenedSession } from './acpSession';

export async function openSession(
  connection: AcpConnection,
  initialized: InitializeResponse,
  options: SessionOptions,
  log: Log,
): Promise<OpenedSession> {
  const toolServer = await probeToolServer(options.toolbox, connection.agent.gone);
  const request = sessionRequest(initialized, { ...options, toolbox: toolServer.toolbox });
  /** A missing model is no reason to stop. */
  const ignoreRequestError = (error: unknown) => {
    if (!(error instanceof AcpRequestError) || error.needsSignIn) throw error;
    log.warn(error.message);
    return undefined;
  };

  /** Gemini demands a sign-in to load a session, even where it would start one with a key. */
  const ignoreLoadError = (error: unknown) => {
    if (!(error instanceof AcpRequestError)) throw error;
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
    resume && initialized.agentCapabilities?.loadSession
      ? await load(resume).catch(ignoreLoadError)
      : undefined;
  const opened = loaded ?? (await create());
  await opened.controls.enterAskingMode();
  if (model && opened.controls.models.some(({ id }) => id === model))
    await opened.controls.setModel(model).catch(ignoreRequestError);
  // The adapter lists this mode unless Claude Code's settings forbid it, or it runs as root.
  const offersBypass = opened.controls.modeIds.includes('bypassPermissions');
  return {
    ...opened,
    toolServer,
    preamble: request.systemPrompt ? undefined : options.systemPrompt,
    takesImages: initialized.agentCapabilities?.promptCapabilities?.image === true,
    isGemini: /^gemini\b/i.test(initialized.agentInfo?.name ?? connection.agent.name),
    isBypassForbidden: isClaudeAdapter(initialized) && !offersBypass,
  };
}

function sessionRequest(initialized: InitializeResponse, options: SessionOptions): NewSessionRequest {
  const { cwd, folders, toolbox, systemPrompt } = options;
  const { command, args, env = {} } = toolbox.command;
  const offers = initialized.agentCapabilities?.sessionCapabilities;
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
    ...(isClaudeAdapter(initialized) && { _meta: claudeAdapterMeta(options) }),
  };
}
