/** What the Claude adapter allows beyond ACP, through which it is held to the same rules as Claude Code itself. */
import * as z from 'zod';
import type { SessionOptions } from '../agent';
import { allowsOtherServers, builtInTools, CLAUDE_ENV, settingSources } from '../claudeShared/claudePolicy';
import { classify, type TranscriptLine, type TransientLine } from '../claudeShared/claudeMessages';
import { record } from '../lenientSchemas';
import type { InitializeResponse } from './acpMessages';

export function isClaudeAdapter({ agentCapabilities }: InitializeResponse): boolean {
  return agentCapabilities?._meta?.claudeCode !== undefined;
}

/** The `_meta` of `session/new` and `session/load`. */
export function claudeAdapterMeta(options: SessionOptions): Record<string, unknown> {
  return {
    claudeCode: {
      options: {
        // Without `snapshot`, a resumed session keeps the prompt that it began with.
        systemPrompt: { type: 'custom', prompt: options.systemPrompt, snapshot: false },
        tools: builtInTools(options.permissions),
        settingSources: settingSources(options),
        strictMcpConfig: !allowsOtherServers(options),
        // This only makes the adapter list the mode, if its settings allow it. DrBot never enters it.
        allowDangerouslySkipPermissions: options.permissions === 'bypass',
        // Each suggestion is a billed call, and DrBot shows none.
        promptSuggestions: false,
        env: CLAUDE_ENV,
      },
      // ACP has no words for a retry, an abandoned draft, a hook, or text that only reports a failure.
      emitRawSDKMessages: [
        { type: 'system' },
        { type: 'result' },
        { type: 'rate_limit_event' },
        { type: 'stream_event' },
        { type: 'assistant' },
      ],
    },
  };
}

const forwarded = z.object({ message: record });

/** The line of Claude Code's own output in a `_claude/sdkMessage` notification. */
export function forwardedLine(params: unknown): TranscriptLine | TransientLine | undefined {
  const classified = classify(forwarded.safeParse(params).data?.message ?? {});
  return classified.class === 'transient' || classified.class === 'transcript' ? classified.line : undefined;
}
