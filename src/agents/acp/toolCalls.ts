/** Reads an ACP tool call: what it is, and what came of it. */
import * as z from 'zod';
import type { FileDiff } from '../../protocol/agent';
import type { HostTool, Toolbox, ToolCall } from '../agent';
import { qualifiedName } from '../claudeShared/claudePolicy';
import { record } from '../lenientSchemas';
import { contentText, type ToolFields } from './acpMessages';

const claudeMeta = z.object({ claudeCode: z.object({ toolName: z.string() }) });
const codexInput = z.object({ server: z.string(), tool: z.string(), arguments: z.unknown().optional() });
const geminiMeta = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});
const shellInput = z.object({ command: z.union([z.string(), z.array(z.string())]) });
const terminalOutput = z.object({ data: z.string() });

export interface Dialect {
  /** Gemini sends no input for a shell call: the title is its command. */
  titleIsCommand?: boolean;
}

/** An update carries only what has changed. */
export function mergeFields(known: ToolFields | undefined, update: ToolFields): ToolFields {
  const changed = Object.entries<unknown>(update).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return {
    ...known,
    ...Object.fromEntries(changed),
    toolCallId: update.toolCallId,
    _meta: {
      ...known?._meta,
      ...update._meta,
      terminal_output_delta: { data: streamedOutput(known) + streamedOutput(update) },
    },
  };
}

export function describeAcpCall(call: ToolFields, toolbox: Toolbox, dialect: Dialect = {}): ToolCall {
  const name = claudeMeta.safeParse(call._meta).data?.claudeCode.toolName ?? call.name;
  const codex = call._meta?.is_mcp_tool_call === true ? codexInput.safeParse(call.rawInput).data : undefined;
  const gemini = geminiMeta.safeParse(call._meta).data?.['gemini-cli'].mcp;

  // A title is often the command itself, which the language model writes. It counts only if nothing else names
  // the tool, and the call is of no built-in kind. ACP takes a call with no kind to be of kind `other`.
  const isCalled = (tool: HostTool) => {
    if (codex) return codex.server === toolbox.name && codex.tool === tool.name;
    if (call.kind === 'execute') return false;
    if (gemini) return gemini.server_name === toolbox.name && gemini.tool_name === tool.name;
    if (name !== undefined) return name === qualifiedName(toolbox, tool);
    return (
      (call.kind ?? 'other') === 'other' &&
      call.title === qualifiedName(toolbox, tool) &&
      fits(call.rawInput, tool)
    );
  };
  const hostTool = toolbox.tools.find(isCalled);
  if (hostTool) {
    const input = (codex ? codex.arguments : call.rawInput) ?? {};
    return { name: qualifiedName(toolbox, hostTool), input, hostTool: hostTool.name };
  }
  const isShell = call.kind === 'execute' && !codex && !gemini && !name?.startsWith('mcp__');
  if (isShell && dialect.titleIsCommand && call.rawInput === undefined && call.title !== undefined) {
    return { name: name ?? 'Shell', input: {}, command: call.title };
  }
  return {
    // With no input to show, only the title says what the call does.
    name: (call.rawInput === undefined ? call.title : undefined) ?? name ?? call.title ?? call.kind ?? 'Tool',
    input: call.rawInput ?? {},
    command: isShell ? commandLine(call.rawInput) : undefined,
    diffs: diffsOf(call),
  };
}

/** `content` is written for display, so a shell's output comes in a code fence there. */
export function outputOf(call: ToolFields): string {
  const { rawOutput, content = [] } = call;
  if (typeof rawOutput === 'string') return rawOutput;
  if (streamedOutput(call) !== '') return streamedOutput(call);
  const texts = content.flatMap((item) => (item.type === 'content' ? contentText(item.content) : []));
  return texts.length > 0 || rawOutput === undefined ? texts.join('\n') : JSON.stringify(rawOutput);
}

export function diffsOf({ content = [] }: ToolFields): FileDiff[] | undefined {
  const diffs = content.flatMap((item) =>
    item.type === 'diff' ? { path: item.path, before: item.oldText ?? '', after: item.newText } : [],
  );
  return diffs.length > 0 ? diffs : undefined;
}

/** Codex sends a command's output only here, a piece with each update. */
function streamedOutput(call: ToolFields | undefined): string {
  return terminalOutput.safeParse(call?._meta?.terminal_output_delta).data?.data ?? '';
}

function fits(input: unknown, { inputSchema }: HostTool): boolean {
  const given = record.safeParse(input).data;
  const known = record.safeParse(inputSchema.properties).data ?? {};
  return given !== undefined && Object.keys(given).every((key) => Object.hasOwn(known, key));
}

function commandLine(input: unknown): string | undefined {
  const command = shellInput.safeParse(input).data?.command;
  if (!Array.isArray(command)) return command;
  return command
    .map((word) => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
