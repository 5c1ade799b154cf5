/** Checks the parts of an ACP agent's messages that DrBot reads. The SDK hands responses over unchecked. */
import * as z from 'zod';
import { count, validItems, lenient, maybeText, record } from '../lenientSchemas';

export const initializeResponse = z.object({
  protocolVersion: z.number(),
  agentInfo: lenient(z.object({ name: z.string() })),
  agentCapabilities: lenient(
    z.object({
      loadSession: lenient(z.boolean()),
      promptCapabilities: lenient(z.object({ image: lenient(z.boolean()) })),
      sessionCapabilities: lenient(
        z.object({
          additionalDirectories: lenient(record),
          systemPrompt: lenient(record),
        }),
      ),
      _meta: lenient(record),
    }),
  ),
  authMethods: validItems(
    z.object({
      id: z.string(),
      name: z.string(),
      description: maybeText,
      type: maybeText,
      args: lenient(z.array(z.string())),
      env: lenient(z.record(z.string(), z.string())),
    }),
  ).catch([]),
});

const choice = z.object({ value: z.string(), name: z.string(), description: maybeText });
const choiceGroup = z.object({ options: validItems(choice) }).transform((group) => group.options);

/** What `session/new` and `session/load` both answer. */
export const sessionState = z.object({
  modes: lenient(
    z.object({ currentModeId: z.string(), availableModes: validItems(z.object({ id: z.string() })) }),
  ),
  configOptions: validItems(
    z.object({
      id: z.string(),
      category: maybeText,
      currentValue: z.string(),
      options: validItems(z.union([choice, choiceGroup])).transform((entries) => entries.flat()),
    }),
  ).catch([]),
  /** How agents listed their models before `configOptions`. */
  models: lenient(
    z.object({
      currentModelId: maybeText,
      availableModels: validItems(
        z.object({ modelId: z.string(), name: z.string(), description: maybeText }),
      ),
    }),
  ),
});

export const newSession = sessionState.extend({ sessionId: z.string() });

export const promptResponse = z.object({
  stopReason: z.string(),
  usage: lenient(
    z.object({
      totalTokens: count,
      inputTokens: count,
      outputTokens: count,
      cachedReadTokens: count,
      cachedWriteTokens: count,
    }),
  ),
});

const content = z.object({ type: z.string(), text: maybeText, uri: maybeText });

const toolFields = z.object({
  toolCallId: z.string(),
  name: maybeText,
  title: maybeText,
  kind: maybeText,
  status: maybeText,
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
  content: lenient(
    validItems(
      z.discriminatedUnion('type', [
        z.object({ type: z.literal('content'), content }),
        z.object({ type: z.literal('diff'), path: z.string(), oldText: maybeText, newText: z.string() }),
      ]),
    ),
  ),
  _meta: lenient(record),
});

export const sessionUpdate = z.object({
  sessionId: z.string(),
  update: z.discriminatedUnion('sessionUpdate', [
    z.object({
      sessionUpdate: z.literal(['user_message_chunk', 'agent_message_chunk', 'agent_thought_chunk']),
      content,
      messageId: maybeText,
    }),
    toolFields.extend({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']) }),
    z.object({
      sessionUpdate: z.literal('plan'),
      entries: validItems(
        z.object({
          content: z.string(),
          status: z.enum(['pending', 'in_progress', 'completed']).catch('pending'),
        }),
      ),
    }),
    z.object({
      sessionUpdate: z.literal('notice'),
      title: z.string(),
      description: maybeText,
      severity: maybeText,
    }),
    z.object({
      sessionUpdate: z.literal([
        'available_commands_update',
        'config_option_update',
        'current_mode_update',
        'session_info_update',
        'usage_update',
      ]),
    }),
  ]),
});

export const permissionRequest = z.object({
  toolCall: toolFields,
  options: validItems(z.object({ optionId: z.string(), kind: z.string() })),
});

/** The extension by which an agent names its kind of sign-in. */
export const authStatus = z.object({ authStatus: z.object({ kind: z.string(), label: z.string() }) });

export type InitializeResponse = z.infer<typeof initializeResponse>;
export type SessionState = z.infer<typeof sessionState>;
export type PromptResponse = z.infer<typeof promptResponse>;
export type Update = z.infer<typeof sessionUpdate>['update'];
export type ToolFields = z.infer<typeof toolFields>;
export type PermissionRequest = z.infer<typeof permissionRequest>;

/** DrBot shows only text, so anything else is named rather than lost. */
export function contentText({ type, text, uri }: z.infer<typeof content>): string {
  return text ?? (type === 'resource_link' && uri ? uri : `[${type}]`);
}
