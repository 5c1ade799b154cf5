/** Checks and classes the lines of Claude Code's stream-json output. */
import * as z from 'zod';
import type { JsonObject } from '../process/lines';
import { count, validItems, lenient, maybeText, record } from '../lenientSchemas';

const textBlock = z.object({ type: z.literal('text'), text: z.string() });

const assistant = z.object({
  type: z.literal('assistant'),
  /** Set on the message that the CLI makes up to report a failed API call. */
  error: maybeText,
  uuid: maybeText,
  /** The `uuid`s of earlier lines that this one takes back. */
  supersedes: lenient(validItems(z.string())),
  message: z.object({
    id: maybeText,
    content: validItems(
      z.discriminatedUnion('type', [
        textBlock,
        z.object({ type: z.literal('thinking'), thinking: z.string() }),
        z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
      ]),
    ),
  }),
});

const toolResult = z.object({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  is_error: lenient(z.boolean()),
  content: z
    .union([
      z.string(),
      validItems(z.object({ type: z.string(), text: maybeText })).transform((blocks) =>
        blocks.map((block) => block.text ?? `[${block.type}]`).join('\n'),
      ),
    ])
    .catch(''),
});

const user = z.object({
  type: z.literal('user'),
  message: z.object({ content: validItems(toolResult).catch([]) }),
});

const result = z.object({
  type: z.literal('result'),
  subtype: maybeText,
  is_error: lenient(z.boolean()),
  result: maybeText,
  errors: lenient(validItems(z.string())),
  api_error_status: lenient(z.number()),
  num_turns: lenient(z.number()),
  /** Null if no API call was made. */
  stop_reason: lenient(z.string().nullable()),
  terminal_reason: maybeText,
  usage: lenient(
    z.object({
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
      output_tokens: count,
    }),
  ),
});

const streamEvent = z.object({
  type: z.literal('stream_event'),
  event: z.object({
    type: z.string(),
    index: count,
    message: lenient(z.object({ id: z.string() })),
    delta: lenient(z.object({ text: maybeText, thinking: maybeText, stop_reason: maybeText })),
  }),
  abandoned_blocks: lenient(z.object({ from_block_index: count })),
});

const system = z.object({
  type: z.literal('system'),
  subtype: z.string(),
  attempt: count,
  max_retries: count,
  retry_delay_ms: count,
  error_status: lenient(z.number()),
  original_model: maybeText,
  fallback_model: maybeText,
  content: maybeText,
  level: maybeText,
  prevent_continuation: lenient(z.boolean()),
  prompt_submit_outcome: lenient(z.object({ reason: maybeText })),
  retracted_message_uuids: lenient(validItems(z.string())),
  status: maybeText,
  compact_error: maybeText,
  tool_use_id: maybeText,
});

const rateLimit = z.object({
  type: z.literal('rate_limit_event'),
  rate_limit_info: lenient(z.object({ isUsingOverage: lenient(z.boolean()) })),
});

const controlRequest = z.object({
  type: z.literal('control_request'),
  request_id: z.string(),
  /** Absent when DrBot does not serve it, in which case it still gets an answer. */
  request: lenient(
    z.discriminatedUnion('subtype', [
      z.object({
        subtype: z.literal('can_use_tool'),
        tool_name: z.string(),
        input: record,
        tool_use_id: maybeText,
      }),
      z.object({
        subtype: z.literal('mcp_message'),
        message: z.object({
          id: lenient(z.union([z.string(), z.number()])),
          method: z.string(),
          params: lenient(
            z.object({ protocolVersion: maybeText, name: maybeText, arguments: lenient(record) }),
          ),
        }),
      }),
    ]),
  ),
});

const controlResponse = z.object({
  type: z.literal('control_response'),
  response: z.object({
    subtype: z.string(),
    request_id: z.string(),
    response: lenient(record),
    error: maybeText,
  }),
});

const controlCancel = z.object({ type: z.literal('control_cancel_request'), request_id: z.string() });

const progress = z.object({
  type: z.literal(['keep_alive', 'tool_progress', 'command_lifecycle', 'auth_status']),
});

const line = z.discriminatedUnion('type', [
  assistant,
  user,
  result,
  streamEvent,
  system,
  rateLimit,
  progress,
  controlRequest,
  controlResponse,
  controlCancel,
]);

export type AssistantLine = z.infer<typeof assistant>;
export type ResultLine = z.infer<typeof result>;
export type StreamLine = z.infer<typeof streamEvent>;
export type SystemLine = z.infer<typeof system>;
export type TranscriptLine = AssistantLine | z.infer<typeof user> | ResultLine;
export type TransientLine = StreamLine | SystemLine | z.infer<typeof rateLimit | typeof progress>;
export type ControlLine = z.infer<typeof controlRequest | typeof controlResponse | typeof controlCancel>;
export type ControlRequest = NonNullable<z.infer<typeof controlRequest>['request']>;
export type McpMessage = Extract<ControlRequest, { subtype: 'mcp_message' }>['message'];

export type Classified =
  | { class: 'transcript'; line: TranscriptLine }
  | { class: 'transient'; line: TransientLine }
  | { class: 'control'; line: ControlLine }
  | { class: 'unknown' };

export function classify(message: JsonObject): Classified {
  const { data } = line.safeParse(message);
  if (!data) return { class: 'unknown' };
  switch (data.type) {
    case 'assistant':
    case 'user':
    case 'result':
      return { class: 'transcript', line: data };
    case 'control_request':
    case 'control_response':
    case 'control_cancel_request':
      return { class: 'control', line: data };
    default:
      return { class: 'transient', line: data };
  }
}

/** The answer to `initialize`. */
export const initializeResponse = z.object({
  models: validItems(z.object({ value: z.string(), displayName: z.string(), description: maybeText })).catch(
    [],
  ),
  account: lenient(
    z.object({
      apiKeySource: maybeText,
      tokenSource: maybeText,
      subscriptionType: maybeText,
      apiProvider: maybeText,
    }),
  ),
});

export type Account = z.infer<typeof initializeResponse>['account'];

/** The input of `AskUserQuestion`. */
export const questionsInput = z.object({
  questions: z.array(
    z.object({
      question: z.string(),
      header: maybeText,
      multiSelect: z.boolean().catch(false),
      options: z.array(z.object({ label: z.string(), description: maybeText })),
    }),
  ),
});

export const shellInput = z.object({ command: z.string() });
