/** The one interface behind which every agent runs. Nothing above this folder knows which agent it has. */
import type {
  FileDiff,
  ModelChoice,
  PermissionMode,
  PlanStep,
  Question,
  SignInMethod,
  TokenUsage,
} from '../protocol/agent';

export interface Agent {
  /** Stored with a conversation, so it never changes. */
  readonly id: string;
  readonly name: string;
  /** Shown beside the permission mode when DrBot cannot hold this agent to it. */
  readonly caveat?: string;
  /** The next step when its program is missing, such as the command that installs it. */
  readonly advice: string;
  /** Whether the program is installed. It starts no agent, but may run `--version` unless told not to. It never rejects. */
  status(options?: { skipVersion: true }): Promise<AgentStatus>;
  /** Resolves once the agent can take a message. Rejects with an `AgentError`, leaving no process. */
  start(options: SessionOptions): Promise<AgentSession>;
}

export type AgentStatus =
  | { available: true; version?: string }
  /** `message` names the cause and the next step. */
  | { available: false; message: string };

export interface SessionOptions {
  cwd: string;
  /** Other folders that the agent may read without asking. No executable is taken from these or `cwd`. */
  folders: string[];
  systemPrompt: string;
  toolbox: Toolbox;
  permissions: PermissionMode;
  /** Whether the workspace's own instructions, hooks and MCP servers are loaded. */
  useProjectConfig: boolean;
  /** A `ModelChoice` id. */
  model?: string;
  /** An earlier `AgentSession.id`. If the agent has lost it, a new session starts with `resumed` false. */
  resume?: string;
  /** An earlier `AgentSession.checkpoint` of the session to resume. What came after it is forgotten. */
  resumeAt?: string;
  /** Abandons the launch. */
  signal?: AbortSignal;
}

/** The host's tools, which never need approval. An agent calls them in process, or runs `command` for MCP. */
export interface Toolbox {
  name: string;
  tools: HostTool[];
  command: Command;
  /** A variable in which `command` takes the path of a file, to create once a client has connected to it. */
  connectedFileVariable?: string;
}

export interface HostTool {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: Record<string, unknown>;
  /** Never rejects. */
  run(input: unknown): Promise<{ text: string; isError: boolean }>;
}

export interface Command {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** One long-lived process. It takes one turn at a time. */
export interface AgentSession {
  readonly id: string;
  readonly resumed: boolean;
  /** The earlier messages, from an agent that replays them on resume. They never reach a turn's listener. */
  readonly replay: ReplayedMessage[];
  /** The latest point that the session could be resumed at. Undefined if the agent cannot, or has said nothing yet. */
  readonly checkpoint?: string;
  /** False once the process has gone. Go on by starting a session that resumes `id`. */
  readonly alive: boolean;
  readonly models: ModelChoice[];
  /** The one that the session began with, when that is known. */
  readonly model?: string;
  /** Which kind of sign-in is billed, such as "API key", when the agent says. Never a credential. */
  readonly billing?: string;
  /** If false, a prompt with an image fails, and none of it is sent. */
  readonly takesImages: boolean;
  /** Runs a turn. It always settles, never rejects, and emits nothing afterwards. */
  send(prompt: Prompt, listener: (event: AgentEvent) => void): Promise<TurnEnd>;
  /** Answers a `permission` event. A second answer, or one to a withdrawn request, is ignored. */
  answer(requestId: string, answer: PermissionAnswer): void;
  /** Ends the running turn as cancelled, by ending the process if it will not listen. */
  interrupt(): void;
  /** Applies from the next turn. Rejects with an `AgentError` if the agent refuses. */
  setModel(id: string): Promise<void>;
  /** Resolves when the process and all that it started are gone. Safe to call twice. */
  close(): Promise<void>;
}

/** A question without its context, or one block of an answer. */
export interface ReplayedMessage {
  role: 'user' | 'assistant';
  text: string;
}

/** Its text reaches the language model as plain text: none of it attaches a file or runs a command. */
export interface Prompt {
  context: PromptBlock[];
  question: string;
}

export type PromptBlock = string | PromptImage;

export interface PromptImage {
  mediaType: string;
  /** Base64. */
  data: string;
}

export type AgentEvent =
  /** More of a block of text. `block` is unique within the turn. */
  | { type: 'delta'; block: string; kind: 'text' | 'thinking'; text: string }
  /** The block is final: it is the sum of its deltas. */
  | { type: 'block-end'; block: string }
  /** The agent abandoned the block. */
  | { type: 'discard'; block: string }
  /** The agent took the block back, perhaps after it was final. */
  | { type: 'retract'; block: string }
  /** Sent again under the same id when the name or input changes. */
  | ({ type: 'tool'; id: string } & ToolCall)
  | {
      type: 'tool-result';
      id: string;
      output: string;
      isError: boolean;
      /** Set if the error is not the tool's own. */
      outcome?: 'denied' | 'stopped';
      diffs?: FileDiff[];
    }
  | { type: 'plan'; steps: PlanStep[] }
  | ({
      type: 'permission';
      requestId: string;
      toolId?: string;
      questions?: Question[];
      /** The agent's own policy requires a person's approval, so `bypass` must not give it. */
      isBypassForbidden?: boolean;
    } & ToolCall)
  | { type: 'permission-withdrawn'; requestId: string }
  /** The agent's API failed and will be tried again. `reason` is a short phrase. */
  | { type: 'retry'; attempt: number; maxAttempts: number; delayMs: number; reason: string }
  /** What the agent is doing during a silence. */
  | { type: 'activity'; text: string }
  /** Something that the user should know, such as why an answer stopped early. */
  | { type: 'notice'; text: string; isWarning?: boolean };

export interface ToolCall {
  /** As the agent names it, such as `Bash` or `mcp__dr__find`. */
  name: string;
  input: unknown;
  /** The `HostTool` name, when it is one. */
  hostTool?: string;
  /** The exact command line, when the tool is a shell. */
  command?: string;
  diffs?: FileDiff[];
}

export type PermissionAnswer =
  /** `answers` maps each question's text to the chosen labels, joined by commas. */
  { allow: true; answers?: Record<string, string> } | { allow: false; reason?: string };

export type TurnEnd =
  /** `stoppedEarly` says why the text is not a whole answer. A notice has explained it. */
  | { status: 'complete' | 'cancelled'; usage?: TokenUsage; stoppedEarly?: 'refusal' | 'limit' }
  | { status: 'error'; error: AgentError; usage?: TokenUsage };

/** A failure whose message names the cause and the next step. */
export class AgentError extends Error {
  constructor(
    readonly kind: 'unavailable' | 'sign-in' | 'failed',
    message: string,
    readonly details: {
      exitCode?: number;
      signIn?: SignIn[];
      /** The API refused the credentials, for a reason that signing in does not mend. */
      isAccessDenied?: boolean;
    } = {},
  ) {
    super(message);
  }
}

/** A way to sign in, all of which the agent handles itself. With neither member, `description` says how. */
export interface SignIn extends SignInMethod {
  /** To be run in a terminal, with no shell. */
  terminal?: Command;
  /** Asks the agent to sign in by its own means, such as a browser. Rejects with an `AgentError`. */
  run?: () => Promise<void>;
}
