/** The JSON-RPC methods of a proposal's card. */
import * as z from 'zod';
import { PROPOSAL_ACTIONS, PROPOSAL_FOLLOW_UPS } from '../../protocol/proposalCard';
import type { inConversation } from '../chatService';
import { recheckAnswer } from '../citations/recheckAnswer';
import type { Conversation } from '../conversation/conversation';
import { followUpOnProposal } from '../conversation/followUps';
import { proposeFromResult } from './proposalQueries';

export function proposalHandlers(within: ReturnType<typeof inConversation>) {
  const card = { entry_id: z.string() };
  return {
    'proposal.fromResult': within(card, async (chat, { entry_id }) => {
      const { model } = await chat.requireChatModel();
      await proposeFromResult(chat.transcript, model, entry_id);
      return null;
    }),

    'proposal.tick': within(
      { ...card, operations: z.array(z.int().min(0)), ticked: z.boolean() },
      (chat, { entry_id, operations, ticked }) => {
        chat.proposals.tick(entry_id, operations, ticked);
        return null;
      },
    ),

    'proposal.act': within(
      { ...card, action: z.enum(PROPOSAL_ACTIONS) },
      async (chat, { entry_id, action }) => {
        await chat.proposals.act(entry_id, action);
        if (action === 'apply' || action === 'undo') await recheckItsAnswer(chat, entry_id);
        return null;
      },
    ),

    'proposal.followUp': within(
      { ...card, follow_up: z.enum(PROPOSAL_FOLLOW_UPS) },
      (chat, { entry_id, follow_up }) => followUpOnProposal(chat, entry_id, follow_up),
    ),
  };
}

/** The answer that came with an agent's proposal names what the proposal adds. */
async function recheckItsAnswer(chat: Conversation, cardId: string): Promise<void> {
  if (chat.proposals.card(cardId).origin !== 'agent') return;
  const { entries } = chat.transcript;
  const later = entries.slice(entries.findIndex(({ id }) => id === cardId));
  const end = later.find(({ kind }) => kind === 'end');
  if (!end) return;
  await recheckAnswer(chat, end.id);
  await chat.transcript.save();
}
