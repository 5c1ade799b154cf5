/** Opens a session on a connected agent, with as much of DrBot's set-up as the agent can take. */
import type { NewSessionRequest } from '@agentclientprotocol/sdk';
import type { Log } from '../../base/log';
import type { SessionOptions } from '../agent';
import { claudeAdapterMeta, isClaudeAdapter } from './claudeAdapter';
import { Refusal, type AcpConnection } from './connection';
import { SessionControls } from './controls';
import { newSession, sessionState, type Greeting, type Update } from './acpMessages';
import { replayedMessages } from './replay';
import type { OpenedSession } from './acpSession';

export async function openSession(
  connection: AcpConnection,
  greeting: Greeting,
  options: SessionOptions,
  log: Log,
): Promise<OpenedSession> {
  const request = sessionRequest(greeting, options);
  /** Neither a lost session nor a missing model is a reason to stop. */
  const goOn = (error: unknown) => {
    if (!(error instanceof Refusal) || error.needsSignIn) throw error;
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
    resume && greeting.agentCapabilities?.loadSession ? await load(resume).catch(goOn) : undefined;
  const opened = loaded ?? (await create());
  await opened.controls.enterAskingMode();
  if (model && opened.controls.models.some(({ id }) => id === model))
    await opened.controls.setModel(model).catch(goOn);
  return { ...opened, preamble: request.systemPrompt ? undefined : options.systemPrompt };
}

function sessionRequest(greeting: Greeting, options: SessionOptions): NewSessionRequest {
  const { cwd, folders, toolbox, systemPrompt } = options;
  const { command, args, env = {} } = toolbox.command;
  const offers = greeting.agentCapabilities?.sessionCapabilities;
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
    ...(isClaudeAdapter(greeting) && { _meta: claudeAdapterMeta(options) }),
  };
}
