/** The chat service as a page reaches it, over JSON-RPC, with agents that can reach only a scripted API. */
import path from 'node:path';
import 'vscode-jsonrpc/node';
import { createAgents, type AgentOptions } from '../../src/agents/registry';
import { Conversations } from '../../src/chat/conversation/conversations';
import { HistoryStore } from '../../src/chat/history/store';
import type { ChatHost } from '../../src/chat/chatHost';
import { chatHandlers } from '../../src/chat/chatService';
import type { PermissionMode } from '../../src/protocol/agent';
import type { ChatNotification, CoreProtocol } from '../../src/protocol/chat';
import { silentLog } from '../../src/base/log';
import { createClient, serve, type Port } from '../../src/protocol/rpc';
import type { Attachment } from '../../src/protocol/transcript';
import type { ModelService } from '../../src/service/modelService';
import { CLAUDE, repositoryFile, WATCHDOG, type AgentHome } from './pinnedAgents';

export interface RigOptions {
  agent?: string;
  agents?: Partial<AgentOptions>;
  host?: Partial<ChatHost>;
}

export type Rig = ReturnType<typeof createRig>;

/** Two rigs on one home share their history and their agents' memory, as two windows do. */
export function createRig(model: ModelService, home: AgentHome, options: RigOptions = {}) {
  const folders = [model.location.root];
  const agents = createAgents({
    claudePath: CLAUDE,
    acpAgents: {},
    workspaceFolders: folders,
    env: home.env,
    watchdogScript: WATCHDOG,
    log: silentLog,
    ...options.agents,
  });
  const settings = { permissions: 'ask' as PermissionMode, useProjectConfig: false };
  const warnings: string[] = [];
  const historyFolder = path.join(home.home, 'history');
  const host: ChatHost = {
    log: silentLog,
    history: new HistoryStore(historyFolder, (warning) => warnings.push(warning)),
    model: async () => model,
    searched: () => folders,
    agent: (id = options.agent ?? 'claude') => agents.find((agent) => agent.id === id)!,
    settings: () => ({ ...settings }),
    folders: () => folders,
    trusted: () => true,
    mayLeaveWorkspace: async () => false,
    hasDr: async () => false,
    cli: { command: process.execPath, args: [repositoryFile('dist/cli.js')] },
    ...options.host,
  };

  const [pageEnd, hostEnd] = portPair();
  const notifications: ChatNotification[] = [];
  const listeners = new Set<(notification: ChatNotification) => void>();
  const conversations = new Conversations(host, { notify: (notification) => server.notify(notification) });
  const server = serve<CoreProtocol>(hostEnd, chatHandlers(conversations));
  const client = createClient<CoreProtocol>(pageEnd, (notification) => {
    notifications.push(notification);
    for (const listener of listeners) listener(notification);
  });
  const conversation = conversations.create();
  const here = { conversation_id: conversation.id };

  return {
    ...{ conversations, conversation, here, settings, warnings, historyFolder, notifications, listeners },
    request: client.request,
    send: (message: string, attachments?: Attachment[]) =>
      client.request('chat.send', { ...here, message, attachments }),
    all: <M extends ChatNotification['method']>(method: M) =>
      notifications.flatMap((one) =>
        one.method === method ? [one.params as CoreProtocol['notifications'][M]] : [],
      ),
    kinds: () => conversation.transcript.entries.map(({ kind }) => kind),
    close: () => conversations.shutdown(),
  };
}

/** Messages go through JSON, as they do through `postMessage`. */
function portPair(): [Port, Port] {
  const receivers: ((message: unknown) => void)[] = [];
  const end = (own: number): Port => ({
    post: (message) => receivers[1 - own]?.(JSON.parse(JSON.stringify(message))),
    listen: (receive) => ((receivers[own] = receive), { dispose: () => undefined }),
  });
  return [end(0), end(1)];
}
