/** What the chat needs from the program around it: the editor, or the terminal. */
import type { Agent, Command } from '../agents/agent';
import type { PermissionMode } from '../protocol/agent';
import type { Log } from '../base/log';
import type { ModelService } from '../service/modelService';
import type { HistoryStore } from './history/store';

export interface ChatHost {
  log: Log;
  /** With none, conversations last as long as the program. */
  history?: HistoryStore;
  /** The model at a root or, with no root, the one that a new conversation gets. */
  model(root?: string): Promise<ModelService | undefined>;
  /** A service for the model that Apply would create in a workspace folder that has none. The caller disposes it. */
  newModel?(root: string | undefined): ModelService | undefined;
  /** Looks for models again, after one was created or removed. */
  findModels?(): Promise<void>;
  /** Where models were looked for. */
  searched(): string[];
  /** The agent with an id or, with no id, the one that a new conversation gets. The same object until its settings change. */
  agent(id?: string): Agent;
  settings(): AgentSettings;
  /** The workspace's folders. */
  folders(): string[];
  /** Whether any process may start. */
  trusted(): boolean;
  /** Whether an agent may run in a root outside the workspace. With `ask`, the user is asked if they have not said. */
  mayLeaveWorkspace(root: string, ask: boolean): Promise<boolean>;
  /** Whether the `dr` program is installed. */
  hasDr(): Promise<boolean>;
  /** How to run the `drbot` command. */
  cli: Command;
  /** The text of a file that has unsaved changes. */
  unsavedText?(file: string): string | undefined;
  /** The absolute paths of the files that have unsaved changes. */
  unsavedFiles?(): string[];
  /** Decodes a file's bytes in the encoding that the user has set for it. Resolves to undefined for a binary file. */
  decode?(bytes: Uint8Array, file: string): Promise<string | undefined>;
  /** The absolute paths of the workspace's files, for completion. */
  files?(): Promise<string[]>;
  limits?: Partial<Limits>;
}

export interface AgentSettings {
  permissions: PermissionMode;
  useProjectConfig: boolean;
}

export interface Limits {
  /** How long an agent may say nothing before the user is told. */
  silenceMs: number;
  /** How long an idle process is kept, and how many are. */
  idleMs: number;
  idleProcesses: number;
}

export function limitsOf(host: ChatHost): Limits {
  return { silenceMs: 30_000, idleMs: 10 * 60_000, idleProcesses: 3, ...host.limits };
}
