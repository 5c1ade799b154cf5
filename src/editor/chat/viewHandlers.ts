/** The chat page's requests that need an editor. */
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import * as z from 'zod';
import { chatModelOf } from '../../chat/context/chatModel';
import type { Conversation } from '../../chat/conversation/conversation';
import type { Conversations } from '../../chat/conversation/conversations';
import { badRequest, missingAgent } from '../../chat/turn/blockers';
import { checked, inConversation } from '../../chat/chatService';
import { imageAttachmentSchema } from '../../chat/schemas';
import { PERMISSION_MODES, type PermissionMode } from '../../protocol/agent';
import { VIEW_ACTIONS, type ChatProtocol, type CoreProtocol, type ViewAction } from '../../protocol/chat';
import type { Handlers } from '../../protocol/rpc';
import { catalogueFacts } from '../../queries/catalogueFacts';
import { saveRule } from '../commands/saveRule';
import { revealElement, revealFile } from '../reveal';
import { openImage } from './imageFiles';
import { withModelOrNew } from '../../chat/proposals/proposalActions';
import { highlightOf } from '../../chat/proposals/proposalHighlight';
import { chosenOperations } from '../../protocol/proposalCard';
import { reviewOverlayFor } from '../../protocol/reviewOverlay';
import type { MapView } from '../../protocol/systemMap';
import type { ProposalDiffs } from '../proposals/proposalDiffs';
import type { PageMethod } from './pageHandlers';

type ViewHandlers = Omit<Handlers<ChatProtocol>, keyof Handlers<CoreProtocol> | PageMethod>;

/** A page can run these commands and no others. */
const ACTIONS: Record<ViewAction, [string, ...string[]]> = {
  mapRepository: ['drbot.mapRepository'],
  openSample: ['drbot.openSample'],
  getStarted: ['drbot.getStarted'],
  newChat: ['drbot.newChat'],
  showLog: ['drbot.showLog'],
  selectAgent: ['drbot.selectAgent'],
  trust: ['workbench.trust.manage'],
  settings: ['workbench.action.openSettings', 'drbot.'],
};

export function viewHandlers(
  conversations: Conversations,
  diffs: ProposalDiffs,
  showSetup: () => void,
  columnForFiles: () => vscode.ViewColumn | undefined,
): ViewHandlers {
  const within = inConversation(conversations);
  return {
    async 'view.run'(params) {
      await vscode.commands.executeCommand(
        ...ACTIONS[checked({ action: z.enum(VIEW_ACTIONS) }, params).action],
      );
      return null;
    },

    async 'view.setPermissions'(params) {
      await setPermissions(checked({ mode: z.enum(PERMISSION_MODES) }, params).mode).finally(showSetup);
      return null;
    },

    'view.findAgent': within({}, async (chat) => {
      if (await missingAgent(chat.agent)) return null;
      showSetup();
      void chat.warm();
      return null;
    }),

    'view.reveal': within(
      { element: z.string().optional(), path: z.string().default(''), line: z.int().min(0).optional() },
      async (chat, { element, path, line }) => {
        const placement = { viewColumn: columnForFiles() };
        if (element === undefined) await revealFile(await requireFile(chat, path), line, placement);
        else await revealElement((await chat.requireChatModel()).model, element, placement);
        return null;
      },
    ),

    'view.saveRule': within({ entry_id: z.string() }, async (chat, { entry_id }) => {
      const entry = chat.transcript.find(entry_id);
      const { statement } = checked({ statement: z.string() }, entry && 'input' in entry ? entry.input : {});
      const { model } = await chat.requireChatModel();
      await saveRule(model.location.root, statement);
      return null;
    }),

    'view.diagram': within({ entry_id: z.string() }, (chat, { entry_id }) => showDiagram(chat, entry_id)),

    'view.proposalDiff': within({ entry_id: z.string() }, (chat, { entry_id }) =>
      showProposalDiff(chat, entry_id, diffs),
    ),

    async 'view.openImage'(params) {
      await openImage(checked({ attachment: imageAttachmentSchema }, params).attachment);
      return null;
    },

    'view.signIn': within({ method_id: z.string() }, (chat, { method_id }) => signIn(chat, method_id)),
  };
}

/** It needs no model, as the card of a map names files before there is one. */
async function requireFile({ host, transcript }: Conversation, path: string): Promise<string> {
  const file = await withModelOrNew(host, transcript.details.root, (model) =>
    chatModelOf(host, model).files.resolve(path),
  );
  if (file === undefined) throw badRequest(`${path} is no longer in the workspace.`);
  return file;
}

async function setPermissions(mode: PermissionMode): Promise<void> {
  if (mode === 'bypass') {
    const detail =
      'The agent will run any command without asking, in every workspace, until you change this.';
    if (!(await vscode.window.showWarningMessage('Bypass approvals?', { modal: true, detail }, 'Bypass')))
      return;
  }
  await vscode.workspace
    .getConfiguration('drbot')
    .update('permissions', mode, vscode.ConfigurationTarget.Global);
}

async function showDiagram(chat: Conversation, entryId: string): Promise<null> {
  const entry = chat.transcript.find(entryId);
  if (entry?.kind === 'proposal') return showOnMap(chat, { highlight: highlightOf(entry) });
  const overlay = entry?.kind === 'query' && reviewOverlayFor(entry.name, entry.input);
  if (overlay) return showOnMap(chat, { overlay });
  const query = entry?.kind === 'query' ? entry.name : entry?.kind === 'tool' ? entry.query : undefined;
  const mode = catalogueFacts.get(query ?? '')?.diagram;
  if (!entry || !('input' in entry) || mode === undefined) {
    throw badRequest(
      'Only a proposal, a review of the work at hand, or a trace, impact or path result, has a diagram.',
    );
  }
  const loose = z.unknown().optional();
  const { id, from, ...rest } = checked(
    { id: loose, from: loose, to: loose, depth: loose, direction: loose, links: loose },
    entry.input,
  );
  const { root } = (await chat.requireChatModel()).model.location;
  await vscode.commands.executeCommand('drbot.showImpact', { ...rest, root, id: id ?? from, mode });
  return null;
}

async function showOnMap(chat: Conversation, view: Partial<MapView>): Promise<null> {
  const { root } = (await chat.requireChatModel()).model.location;
  await vscode.commands.executeCommand('drbot.showSystemMap', { root, ...view });
  return null;
}

async function showProposalDiff(chat: Conversation, entryId: string, diffs: ProposalDiffs): Promise<null> {
  const card = chat.proposals.card(entryId);
  const { proposal, files } = await withModelOrNew(chat.host, chat.transcript.details.root, (model) =>
    model.lookup('previewProposal', chosenOperations(card)),
  );
  if (files.length === 0)
    throw badRequest(proposal.problems[0]?.message ?? 'The ticked changes would change no file.');
  await diffs.show(card.title, files);
  return null;
}

async function signIn(chat: Conversation, methodId: string): Promise<null> {
  const method = chat.signIn.find(({ id }) => id === methodId);
  if (!method) throw badRequest('That way to sign in has lapsed. Press Retry to be offered it again.');
  const { terminal, run, name } = method;
  if (terminal) {
    const { command: shellPath, args: shellArgs, env } = terminal;
    vscode.window
      .createTerminal({ name, shellPath, shellArgs, env, cwd: homedir(), isTransient: true })
      .show();
  } else if (run) {
    const title = `Waiting for the sign-in to ${chat.agent.name}`;
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, run);
    void vscode.window.showInformationMessage(`Signed in to ${chat.agent.name}. Press Retry in the chat.`);
  }
  return null;
}
