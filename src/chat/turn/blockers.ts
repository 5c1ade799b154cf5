/** What can keep a question from reaching an agent. */
import { AgentError, type Agent } from '../../agents/agent';
import { redact } from '../../agents/redact';
import { errorMessage } from '../../base/errors';
import { ErrorCode } from '../../protocol/errors';
import { ResponseError } from '../../protocol/rpc';
import type { Failure } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import type { ChatHost } from '../chatHost';

const MAX_PLACES = 8;

export function noModel(host: ChatHost, root: string | undefined): Failure {
  if (root !== undefined) {
    const message = `This chat is about the model in ${root}, which is no longer there. Restore it, or start a new chat.`;
    return { kind: 'no-model', message };
  }
  const places = host.searched().slice(0, MAX_PLACES);
  const looked =
    places.length > 0
      ? `DrBot looked for a Documentation Robotics model in:\n${places.map((place) => `• ${place}`).join('\n')}`
      : 'No folder is open, so there was nowhere to look.';
  return {
    kind: 'no-model',
    message: `${looked}\n\nMap this repository to make one from its code, or try the sample. If the model is elsewhere, open its folder or set drbot.modelPath.`,
  };
}

/** Why no agent may start for this model, if there is a reason. */
export async function refusal(
  host: ChatHost,
  model: ModelService,
  ask: boolean,
): Promise<Failure | undefined> {
  if (!host.trusted()) return UNTRUSTED;
  const { escapes, root, outsideCode } = model.location;
  if (!escapes || (await host.mayLeaveWorkspace(outsideCode ?? root, ask))) return undefined;
  const message = `A link or setting in this workspace puts ${outsideCode ? "the model's code" : 'the model'} outside it, in ${outsideCode ?? root}. The agent runs there only if you agree. Open that folder itself, or ask again and agree.`;
  return { kind: 'unavailable', message };
}

export async function missingAgent(agent: Agent): Promise<Failure | undefined> {
  const status = await agent.status({ skipVersion: true });
  return status.available ? undefined : { kind: 'unavailable', message: status.message };
}

export const UNTRUSTED: Failure = {
  kind: 'untrusted',
  message:
    'DrBot starts no agent in a workspace that is not trusted. Queries still work: type / to see them.',
};

export function asAgentError(cause: unknown): AgentError {
  if (cause instanceof AgentError) return cause;
  return new AgentError(
    'failed',
    `${redact(errorMessage(cause))} Retry; if it happens again, the log has more.`,
  );
}

/** What a page may know of an error: the ways to sign in, but not the commands behind them. */
export function failureOf({ kind, message, details }: AgentError): Failure {
  const signIn = details.signIn?.map(({ id, name, description, terminal, run }) => ({
    id,
    name,
    description,
    runnable: terminal !== undefined || run !== undefined,
  }));
  return { kind, message, signIn };
}

const CODES: Record<Failure['kind'], number> = {
  'no-model': ErrorCode.noModel,
  untrusted: ErrorCode.agentUnavailable,
  unavailable: ErrorCode.agentUnavailable,
  'sign-in': ErrorCode.launchFailed,
  failed: ErrorCode.launchFailed,
};

/** The error for a question that never began. Its `data` says that the transcript holds the question. */
export function neverBegan(failure: Failure, conversationId: string): ResponseError<object> {
  return new ResponseError(CODES[failure.kind], failure.message, {
    conversation_id: conversationId,
    kind: failure.kind,
  });
}

export function badRequest(message: string): ResponseError {
  return new ResponseError(ErrorCode.badParameters, message);
}
