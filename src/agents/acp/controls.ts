/** A session's mode and model, which agents offer either as config options or in fields of their own. */
import * as z from 'zod';
import type { ModelChoice } from '../../protocol/agent';
import { AgentError } from '../agent';
import { AcpRequestError, type AcpConnection } from './acpConnection';
import type { SessionState } from './acpMessages';

/** ACP gives modes no meaning. These ask first in Codex, then in Claude and Gemini, then by their usual names. */
const ASKING_MODES = ['read-only', 'default', 'ask', 'manual'];

export class SessionControls {
  constructor(
    private readonly connection: AcpConnection,
    readonly sessionId: string,
    private readonly state: SessionState,
  ) {}

  get models(): ModelChoice[] {
    const choices = this.option('model')?.options.map(({ value, ...rest }) => ({ id: value, ...rest }));
    return (
      choices ??
      this.state.models?.availableModels.map(({ modelId, ...rest }) => ({ id: modelId, ...rest })) ??
      []
    );
  }

  /** As the agent reported it when the session opened. */
  get model(): string | undefined {
    return this.option('model')?.currentValue ?? this.state.models?.currentModelId;
  }

  async setModel(modelId: string): Promise<void> {
    const { connection, sessionId } = this;
    const option = this.option('model');
    if (option) await this.setOption(option.id, modelId);
    else if (this.state.models)
      await connection.request('session/set_model', { sessionId, modelId }, z.unknown());
    else {
      throw new AgentError(
        'failed',
        `${connection.agent.name} offers no choice of model. Set it in the agent itself.`,
      );
    }
  }

  /** The ids of the modes that the agent offers. */
  get modeIds(): string[] {
    const { modes } = this.state;
    return (
      modes?.availableModes.map(({ id }) => id) ??
      this.option('mode')?.options.map(({ value }) => value) ??
      []
    );
  }

  /** Does nothing for an agent that has no such mode. */
  async enterAskingMode(): Promise<void> {
    const { connection, sessionId } = this;
    const { modes } = this.state;
    const option = this.option('mode');
    const modeId = ASKING_MODES.find((id) => this.modeIds.includes(id));
    if (modeId === undefined) return;
    try {
      if (modes) await connection.request('session/set_mode', { sessionId, modeId }, z.unknown());
      else if (option) await this.setOption(option.id, modeId);
    } catch (error) {
      // An agent that will not change its mode is safe only if it is in that one already.
      const current = modes?.currentModeId ?? option?.currentValue;
      if (!(error instanceof AcpRequestError) || error.needsSignIn || current !== modeId) throw error;
    }
  }

  private option(category: string) {
    return this.state.configOptions.find((option) => (option.category ?? option.id) === category);
  }

  private setOption(configId: string, value: string): Promise<unknown> {
    return this.connection.request(
      'session/set_config_option',
      { sessionId: this.sessionId, configId, value },
      z.unknown(),
    );
  }
}
