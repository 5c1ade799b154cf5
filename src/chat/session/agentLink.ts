/** Owns a conversation's agent process: starts it, keeps it warm, and replaces it when its settings change. */
import type { Agent, AgentSession } from '../../agents/agent';
import type { ModelService } from '../../service/modelService';
import { mcpArguments } from '../../workspace/location';
import { systemPrompt } from '../context/systemPrompt';
import type { AgentSettings, ChatHost } from '../chatHost';
import { recoverAnswer } from './reconcileHistory';
import { toolbox } from './agentTools';
import type { Transcript } from '../conversation/transcript';

export interface Connection {
  session: AgentSession;
  /** False until the session has had a question. */
  used: boolean;
  /** The language model that the session is set to. */
  languageModel: string | undefined;
}

interface Launch {
  agent: Agent;
  model: ModelService;
  settings: AgentSettings;
  abort: AbortController;
  ready: Promise<Connection>;
  connection?: Connection;
}

export class AgentLink {
  /** The revision of the model that the agent was last sent. */
  revision: string | undefined;
  /** The language models, billing and support for images that the latest session reported. They are kept after it ends. */
  agentInfo: Pick<AgentSession, 'models' | 'model' | 'billing'> & { takesImages?: boolean } = { models: [] };
  private launch: Launch | undefined;
  private closing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: ChatHost,
    private readonly transcript: Transcript,
    private readonly changed: () => void,
  ) {}

  /** True while a process is starting or running. */
  get open(): boolean {
    return this.launch !== undefined && this.launch.connection?.session.alive !== false;
  }

  /** Whether this agent has started, and still runs. */
  isConnectedTo(agent: Agent): boolean {
    return this.launch?.agent === agent && this.launch.connection?.session.alive === true;
  }

  /** Whether `connect` would return the process that is already there. */
  fits(agent: Agent, model: ModelService, { permissions, useProjectConfig }: AgentSettings): boolean {
    const { launch } = this;
    if (!launch || !this.open || launch.agent !== agent || launch.model !== model) return false;
    const { settings } = launch;
    return settings.permissions === permissions && settings.useProjectConfig === useProjectConfig;
  }

  /** Returns a session under these settings, which remembers the conversation if its agent can. */
  connect(agent: Agent, model: ModelService, settings: AgentSettings): Promise<Connection> {
    if (this.launch && this.fits(agent, model, settings)) return this.launch.ready;
    if (this.launch?.agent !== agent) this.agentInfo = { models: [] };
    const abort = new AbortController();
    // Two processes must never hold one session.
    const ready = this.close().then(() => this.start(agent, model, settings, abort.signal));
    const launch: Launch = { agent, model, settings, abort, ready };
    this.launch = launch;
    ready.then(
      (connection) => {
        if (this.launch !== launch) return;
        launch.connection = connection;
        const { models, model: languageModel, billing, takesImages } = connection.session;
        this.agentInfo = { models, model: languageModel, billing, takesImages };
        this.changed();
      },
      () => {
        if (this.launch === launch) this.launch = undefined;
      },
    );
    return ready;
  }

  /** Resolves when no process is left. */
  async close(): Promise<void> {
    const { launch } = this;
    this.launch = undefined;
    if (launch && !launch.connection) launch.abort.abort();
    const closed = launch?.ready.then(({ session }) => session.close());
    this.closing = Promise.allSettled([this.closing, closed]).then(() => undefined);
    await this.closing;
  }

  private async start(
    agent: Agent,
    model: ModelService,
    settings: AgentSettings,
    signal: AbortSignal,
  ): Promise<Connection> {
    const { host, transcript } = this;
    const [summary, hasDr] = await Promise.all([
      model.lookup('chatSummary', { drift: 'files' }),
      host.hasDr(),
    ]);
    signal.throwIfAborted();
    // A question sent while the agent starts must include the model's changes since this prompt.
    this.revision ??= summary.revision;
    const languageModel = transcript.details.model || undefined;
    const session = await agent.start({
      cwd: model.location.root,
      folders: host.folders(),
      systemPrompt: systemPrompt(summary, { hasDr, mayRunCommands: settings.permissions !== 'readOnly' }),
      toolbox: toolbox(model, { ...host.cli, args: [...host.cli.args, ...mcpArguments(model.location)] }),
      permissions: settings.permissions,
      useProjectConfig: settings.useProjectConfig,
      model: languageModel,
      resume: transcript.details.session || undefined,
      resumeAt: transcript.details.resumeAt || undefined,
      signal,
    });
    // A resumed agent has a fresh prompt, but still remembers results from the model as it was.
    if (!session.resumed) this.revision = summary.revision;
    recoverAnswer(transcript, session.replay);
    return { session, used: false, languageModel };
  }
}
