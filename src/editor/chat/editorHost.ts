/** The editor's settings, trust and storage, as the chat asks for them. */
import { createHash } from 'node:crypto';
import path from 'node:path';
import * as vscode from 'vscode';
import { SKIPPED_FOLDERS_GLOB } from '../../base/skippedFolders';
import { AgentError, type Agent, type Command } from '../../agents/agent';
import { hasProgram } from '../../base/programs/findProgram';
import { createAgents, type AgentOptions } from '../../agents/registry';
import { HistoryStore } from '../../chat/history/store';
import type { AgentSettings, ChatHost } from '../../chat/chatHost';
import { PERMISSION_MODES } from '../../protocol/agent';
import type { Log } from '../../base/log';
import type { ModelService } from '../../service/modelService';
import { realPath } from '../../workspace/location';
import type { Models } from '../models';

const AGREED_ROOTS = 'agreedRoots';
const MAX_FILES = 30_000;
const FILES_FRESH_MS = 15_000;

const settings = () => vscode.workspace.getConfiguration('drbot');

export class EditorHost implements ChatHost {
  readonly history: HistoryStore;
  readonly cli: Command;
  private made: { from: string; agents: Agent[] } | undefined;
  private listed: { at: number; files: Promise<string[]> } | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly models: Models,
    readonly log: Log,
  ) {
    this.history = new HistoryStore(historyFolder(context), (message) => {
      log.warn(message);
      void vscode.window.showWarningMessage(message);
    });
    const script = context.asAbsolutePath(path.join('dist', 'cli.js'));
    this.cli = { command: process.execPath, args: [script], env: { ELECTRON_RUN_AS_NODE: '1' } };
  }

  model(root?: string): Promise<ModelService | undefined> {
    return root === undefined ? this.models.current() : this.models.forRoot(root);
  }

  newModel(root: string | undefined): ModelService | undefined {
    const folder = this.folders().find((each) => each === root);
    return folder === undefined ? undefined : this.models.forFolderWithoutModel(folder);
  }

  findModels(): Promise<void> {
    return this.models.search();
  }

  searched(): string[] {
    return this.models.searched();
  }

  agents(): Agent[] {
    const chosen = {
      claudePath: text('claudePath'),
      claudeModel: text('claudeModel'),
      acpAgents: settings().get<AgentOptions['acpAgents'] | null>('acpAgents') ?? {},
      workspaceFolders: this.folders(),
    };
    const from = JSON.stringify(chosen);
    if (this.made?.from !== from) {
      this.made = { from, agents: createAgents({ ...chosen, env: process.env, log: this.log }) };
    }
    return this.made.agents;
  }

  agent(id = text('agent')): Agent {
    const agents = this.agents();
    return (id ? agents.find((agent) => agent.id === id) : agents[0]) ?? unknownAgent(id);
  }

  settings(): AgentSettings {
    const mode = text('permissions');
    return {
      // A misspelt mode must not grant more than was meant.
      permissions: PERMISSION_MODES.find((known) => known === mode) ?? 'readOnly',
      useProjectConfig: settings().get('useClaudeProjectConfig') === true,
    };
  }

  folders(): string[] {
    return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  }

  trusted(): boolean {
    return vscode.workspace.isTrusted;
  }

  async mayLeaveWorkspace(root: string, ask: boolean): Promise<boolean> {
    const real = realPath(root);
    const agreed = this.context.workspaceState.get<string[]>(AGREED_ROOTS, []);
    if (agreed.includes(real) || !ask) return agreed.includes(real);
    const detail = `A link or setting in this workspace puts the model in ${real}. The agent would run there, and could read the files there.`;
    const answer = await vscode.window.showWarningMessage(
      'Run the agent outside this workspace?',
      { modal: true, detail },
      'Run There',
    );
    if (answer) await this.context.workspaceState.update(AGREED_ROOTS, [...agreed, real]);
    return answer !== undefined;
  }

  hasDr(): Promise<boolean> {
    return hasProgram('dr', { env: process.env, workspaceFolders: this.folders() });
  }

  unsavedText(file: string): string | undefined {
    return vscode.workspace.textDocuments
      .find(({ isDirty, uri }) => isDirty && uri.fsPath === file)
      ?.getText();
  }

  unsavedFiles(): string[] {
    return vscode.workspace.textDocuments
      .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
      .map(({ uri }) => uri.fsPath);
  }

  async decode(bytes: Uint8Array, file: string): Promise<string | undefined> {
    const open = vscode.workspace.textDocuments.find(
      ({ uri }) => uri.scheme === 'file' && uri.fsPath === file,
    );
    try {
      return await (open
        ? vscode.workspace.decode(bytes, { encoding: open.encoding })
        : vscode.workspace.decode(bytes, { uri: vscode.Uri.file(file) }));
    } catch {
      return undefined;
    }
  }

  files(): Promise<string[]> {
    if (!this.listed || Date.now() - this.listed.at > FILES_FRESH_MS) {
      const found = Promise.resolve(vscode.workspace.findFiles('**/*', SKIPPED_FOLDERS_GLOB, MAX_FILES));
      this.listed = { at: Date.now(), files: found.then((uris) => uris.map(({ fsPath }) => fsPath)) };
    }
    return this.listed.files;
  }
}

function text(key: string): string {
  const value = settings().get(key);
  return typeof value === 'string' ? value : '';
}

/** The editor gives a second window on one workspace another `storageUri`, which would split its history. */
function historyFolder(context: vscode.ExtensionContext): string {
  const workspace = vscode.workspace.workspaceFile ?? vscode.workspace.workspaceFolders?.[0]?.uri;
  const key = createHash('sha256')
    .update(workspace?.fsPath ?? '')
    .digest('hex')
    .slice(0, 24);
  return path.join(context.globalStorageUri.fsPath, 'history', key);
}

/** Stands for an agent that a setting or an old chat names, but that is not defined. */
function unknownAgent(id: string): Agent {
  const advice = 'Add it to drbot.acpAgents, or select another agent.';
  const message = `${id} not available: no agent has that name. ${advice}`;
  return {
    id,
    name: id,
    advice,
    status: () => Promise.resolve({ available: false, message }),
    start: () => Promise.reject(new AgentError('unavailable', message)),
  };
}
