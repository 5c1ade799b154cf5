/** The chat's JSON-RPC methods. Parameters are checked here, once. */
import * as z from 'zod';
import type { CoreProtocol } from '../protocol/chat';
import { MAX_VIEW_SIZE } from '../protocol/resultView';
import type { Handlers } from '../protocol/rpc';
import { describeAttachment } from './context/attachments';
import { completions } from './context/completions';
import type { Conversation } from './conversation/conversation';
import type { Conversations } from './conversation/conversations';
import { correct, retry, review } from './conversation/followUps';
import { badRequest, UNTRUSTED } from './turn/blockers';
import { runCommand, withhold } from './conversation/queryResults';
import { addImage, readImage } from './images/attachedImages';
import { attachmentSchema, base64Schema, imageAttachmentSchema } from './schemas';
import { currentView, rerun } from './conversation/resultViews';
import { inputChangesSchema } from './resultViewSchema';
import { proposalHandlers } from './proposals/proposalHandlers';

const MAX_ATTACHMENTS = 50;

export function checked<Shape extends z.ZodRawShape>(
  shape: Shape,
  params: unknown,
): z.infer<z.ZodObject<Shape>> {
  const result = z.object(shape).safeParse(params);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.') || 'params'}: ${message}`);
  throw badRequest(`Bad parameters. ${faults.join('; ')}`);
}

/** Makes handlers for the methods that name a conversation. */
export function inConversation(conversations: Conversations) {
  return <Shape extends z.ZodRawShape, Result>(
      shape: Shape,
      handle: (conversation: Conversation, params: z.infer<z.ZodObject<Shape>>) => Result | Promise<Result>,
    ) =>
    async (params: unknown): Promise<Result> => {
      const { conversation_id } = checked({ conversation_id: z.string() }, params);
      const rest = checked(shape, params);
      return handle(await conversations.open(conversation_id), rest);
    };
}

export function chatHandlers(conversations: Conversations): Handlers<CoreProtocol> {
  const { host } = conversations;
  const within = inConversation(conversations);
  return {
    ...proposalHandlers(within),

    async 'chat.status'() {
      const status = host.trusted()
        ? await host.agent().status()
        : { available: false as const, ...UNTRUSTED };
      return status.available
        ? { sdk_available: true, sdk_version: status.version ?? null, error_message: null }
        : { sdk_available: false, sdk_version: null, error_message: status.message };
    },

    async 'chat.send'(params) {
      const { message, message_id, conversation_id, attachments } = checked(
        {
          message: z.string(),
          message_id: z.string().min(1).max(100).optional(),
          conversation_id: z.string().nullish(),
          attachments: z.array(attachmentSchema).max(MAX_ATTACHMENTS).nullish(),
        },
        params,
      );
      const conversation = conversation_id
        ? await conversations.open(conversation_id)
        : conversations.create();
      const send = () => conversation.send({ id: message_id, text: message, attachments: attachments ?? [] });
      try {
        return await (message_id === undefined ? send() : conversation.once(`send ${message_id}`, send));
      } finally {
        if (!conversation_id && conversation.transcript.isEmpty) await conversations.close(conversation.id);
      }
    },

    'chat.cancel'(params) {
      const { conversation_id } = checked({ conversation_id: z.string() }, params);
      const conversation = conversations.all.find(({ id }) => id === conversation_id);
      return { cancelled: conversation?.cancel() ?? false, conversation_id };
    },

    'chat.retry': within({}, retry),

    'chat.correct': within({ entry_id: z.string().optional() }, (chat, { entry_id }) =>
      correct(chat, entry_id),
    ),

    'chat.review': within({ entry_id: z.string() }, (chat, { entry_id }) => review(chat, entry_id)),

    'chat.resume': within({}, (chat) => {
      chat.resume();
      return null;
    }),

    'chat.takeReturned': within({}, (chat) => ({ messages: chat.outbox.takeReturned() })),

    'chat.unqueue': within({ entry_id: z.string() }, (chat, { entry_id }) => {
      chat.unqueue(entry_id);
      return null;
    }),

    'chat.query': within({ command: z.string() }, async (chat, { command }) => {
      await runCommand(chat.transcript, await chat.requireChatModel(), command);
      return null;
    }),

    'chat.resultView': within(
      { entry_id: z.string(), size: z.int().min(1).max(MAX_VIEW_SIZE) },
      (chat, { entry_id, size }) => currentView(chat, entry_id, size),
    ),

    'chat.rerun': within(
      { entry_id: z.string(), changes: inputChangesSchema.default({}) },
      async (chat, { entry_id, changes }) => {
        await rerun(chat, entry_id, changes);
        return null;
      },
    ),

    'chat.withhold': within({ entry_id: z.string() }, (chat, { entry_id }) => {
      withhold(chat.transcript, entry_id);
      return null;
    }),

    'chat.permission.answer': within(
      {
        request_id: z.string(),
        decision: z.enum(['allow', 'allowForChat', 'deny']),
        reason: z.string().optional(),
        answers: z.record(z.string(), z.string()).optional(),
      },
      (chat, { request_id, ...answer }) => ({ accepted: chat.approvals.answer(request_id, answer) }),
    ),

    'chat.setModel': within({ model: z.string() }, (chat, { model }) => {
      chat.pickLanguageModel(model);
      return null;
    }),

    'context.complete': within({ prefix: z.string() }, async (chat, { prefix }) => {
      const chatModel = await chat.chatModel();
      return { items: chatModel ? await completions(chatModel, prefix) : [] };
    }),

    'context.preview': within({ attachment: attachmentSchema }, async (chat, { attachment }) =>
      describeAttachment(await chat.requireChatModel(), attachment),
    ),

    async 'image.add'(params) {
      const { name, data } = checked({ name: imageAttachmentSchema.shape.name, data: base64Schema }, params);
      return { attachment: await addImage(host, name, Buffer.from(data, 'base64')) };
    },

    async 'image.read'(params) {
      const { attachment } = checked({ attachment: imageAttachmentSchema }, params);
      const { mediaType, bytes } = await readImage(host, attachment);
      return { media_type: mediaType, data: bytes.toString('base64') };
    },
  };
}
