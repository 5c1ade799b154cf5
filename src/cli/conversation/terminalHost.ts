/** The chat service, hosted by a terminal. */
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { hasProgram } from '../../base/programs/findProgram';
import { redactingLog } from '../../agents/redact';
import { acpAgentFromCommandLine, createAgents } from '../../agents/registry';
import { Conversations } from '../../chat/conversation/conversations';
import type { ChatHost } from '../../chat/chatHost';
import type { PermissionMode } from '../../protocol/agent';
import type { ChatNotification } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { silentLog } from '../../base/log';
import type { Attachment } from '../../protocol/transcript';
import { QueryError } from '../../queries/errors';
import { printable } from '../../base/text';
import { LocalModelService } from '../../service/localService';
import { realPath, repositoryRoot } from '../../workspace/location';
import { locateModel } from '../locate';
import { ExitCode, printError } from '../output';

export interface ConversationOptions {
  folder?: string;
  element?: string[];
  permissions?: PermissionMode;
  acp?: string;
  json?: boolean;
}

export interface TerminalSession {
  conversations: Conversations;
  attachments: Attachment[];
  /** Resolves when the agent is gone. */
  close(): Promise<void>;
}

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export async function openTerminalSession(
  options: ConversationOptions,
  notify: (notification: ChatNotification) => void,
): Promise<TerminalSession> {
  const location = await locateModel(options.folder);
  if (location.escapes && !(await confirmOutsideRepository(realPath(location.root)))) {
    const root = realPath(location.root);
    throw new QueryError(
      'failure',
      `A link or setting here puts the model outside the repository. To run the agent there, give -C ${root}`,
    );
  }
  const { env } = process;
  const printLine = (message: string) => printError(printable(message));
  const log = env.DRBOT_DEBUG ? redactingLog({ info: printLine, warn: printLine }, env) : silentLog;
  // With no workspace, the repository is what the agent may read.
  const workspaceFolders = [repositoryRoot(location.root) ?? location.root];
  const agentOptions = { claudePath: env.DRBOT_CLAUDE_PATH, acpAgents: {}, workspaceFolders, env, log };
  let agent;
  try {
    agent =
      options.acp === undefined
        ? createAgents(agentOptions)[0]
        : acpAgentFromCommandLine(options.acp, agentOptions);
  } catch (error) {
    throw new QueryError('usage', `--acp: ${errorMessage(error)}`);
  }
  if (!agent) throw new QueryError('failure', 'No agent is defined.');

  const permissions = options.permissions ?? 'ask';
  if (permissions === 'bypass')
    printLine('Approvals are bypassed: the agent runs any command without asking.');
  else if (agent.caveat && !options.json) printLine(agent.caveat);

  const model = new LocalModelService(location, { mayStartProcesses: true });
  const host: ChatHost = {
    log,
    model: () => Promise.resolve(model),
    searched: () => [location.folder],
    agent: () => agent,
    settings: () => ({ permissions, useProjectConfig: false }),
    folders: () => workspaceFolders,
    trusted: () => true,
    mayLeaveWorkspace: () => Promise.resolve(true),
    hasDr: () => hasProgram('dr', { env, workspaceFolders }),
    cli: { command: process.execPath, args: [path.join(__dirname, 'cli.js')] },
  };
  const conversations = new Conversations(host, { notify });
  const close = async () => {
    await conversations.shutdown();
    model.dispose();
  };
  const quit = (code: number) => void close().then(() => process.exit(code));
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => quit(ExitCode.failure));
  // Nobody would see the rest of the answer.
  process.stdout.on('error', () => quit(ExitCode.ok));
  return {
    conversations,
    close,
    attachments: (options.element ?? []).map((id) => ({ kind: 'element', id })),
  };
}

async function confirmOutsideRepository(root: string): Promise<boolean> {
  if (!hasTerminal()) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question = `The model lies outside this repository, in ${printable(root)}. Run the agent there? [y/N] `;
  const answer = await terminal.question(question).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
