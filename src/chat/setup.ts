/** What a page shows besides the transcript: the model's welcome, the agent, the mode, and what is missing. */
import type { Setup, SlashCommand, Welcome } from '../protocol/chat';
import { errorMessage } from '../base/errors';
import type { Failure } from '../protocol/transcript';
import { catalogueFacts } from '../queries/catalogueFacts';
import { clip } from '../base/text';
import type { Summary } from '../service/lookups/summary';
import type { Conversation } from './conversation/conversation';
import { startersOf } from './starters';
import { missingAgent, noModel, UNTRUSTED } from './turn/blockers';

export const SLASH_COMMANDS: SlashCommand[] = [...catalogueFacts.values()].map((query) => ({
  name: query.name,
  usage: `/${query.usage}`,
  summary: query.summary,
  hasDiagram: query.diagram !== undefined,
  canBeReviewed: query.review !== undefined,
}));

export async function setupOf(conversation: Conversation): Promise<Setup> {
  const { host, agent, link, transcript } = conversation;
  const chatModel = await conversation.chatModel();
  let model: Welcome | undefined;
  let blocker: Failure | undefined;
  if (!chatModel) blocker = noModel(host, transcript.details.root);
  else {
    try {
      // Only an empty chat shows the drift and the starters, and a turn should not compete with the check.
      const input = transcript.isEmpty && !conversation.turn ? ({ drift: 'symbols' } as const) : undefined;
      model = welcomeOf(await chatModel.model.lookup('chatSummary', input));
    } catch (error) {
      blocker = { kind: 'failed', message: errorMessage(error) };
    }
  }
  const agentBlocker = await agentBlockerOf(conversation);
  const { permissions } = host.settings();
  const mode = conversation.turn?.mode;
  return {
    model,
    otherModel: await otherModelName(conversation),
    obstacle: blocker ?? agentBlocker,
    agent: {
      name: agent.name,
      caveat: agent.caveat,
      obstacle: agentBlocker,
      ...link.agentInfo,
      model: transcript.details.model || link.agentInfo.model,
    },
    permissions,
    runningUnder: mode === permissions ? undefined : mode,
    commands: SLASH_COMMANDS,
  };
}

async function agentBlockerOf({ host, agent, link }: Conversation): Promise<Failure | undefined> {
  if (!host.trusted()) return UNTRUSTED;
  return link.isConnectedTo(agent) ? undefined : missingAgent(agent);
}

/** The name of the model that a new chat would be about, if this chat is about another. */
async function otherModelName({ host, transcript }: Conversation): Promise<string | undefined> {
  const { root } = transcript.details;
  const current = root === undefined ? undefined : await host.model();
  if (!current || current.location.root === root) return undefined;
  const summary = await current.lookup('chatSummary', undefined).catch(() => undefined);
  return clip(summary?.name ?? current.location.root, 120);
}

function welcomeOf(summary: Summary): Welcome {
  const { name, description, specVersion, elements, links, problems, changeset, drift } = summary;
  return {
    name: clip(name, 120),
    description: clip(description, 600),
    specVersion,
    elements,
    links,
    problems,
    changeset,
    layers: summary.layers.map(({ id, count }) => ({ name: id, count })),
    age: drift?.age && { commits: drift.age.commitsSince, isLowerBound: drift.age.isLowerBound },
    drift: drift && { withSource: drift.withSource, gone: drift.gone, outdated: drift.outdated },
    starters: startersOf(summary),
  };
}
