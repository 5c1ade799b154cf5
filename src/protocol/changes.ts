/** How a notification changes a transcript. Host and page both apply this, so they cannot disagree. */
import type { ChatEvent } from './chat';
import type { Entry, Reference } from './transcript';

export type TranscriptChange = { put: Entry } | { remove: string };

export function changeFor(
  event: ChatEvent,
  find: (id: string) => Entry | undefined,
): TranscriptChange | undefined {
  const { method, params } = event;
  switch (method) {
    case 'chat.started':
    case 'chat.permission.request':
    case 'chat.entry':
      return { put: params.entry };
    case 'chat.response.chunk':
    case 'chat.thinking.chunk': {
      const kind = method === 'chat.response.chunk' ? 'text' : 'thinking';
      const found = find(params.entry_id);
      const old = found?.kind === kind ? found : undefined;
      const text = (old?.text ?? '') + params.content;
      return { put: { ...old, kind, id: params.entry_id, text, streaming: !params.is_final } };
    }
    case 'chat.response.discard':
    case 'chat.remove':
      return { remove: params.entry_id };
    case 'chat.tool.invoke': {
      const { tool_use_id: id, tool_name: name, tool_input: input, query, command, diffs } = params;
      const found = find(id);
      const old = found?.kind === 'tool' ? found : undefined;
      return { put: { kind: 'tool', state: 'running', ...old, id, name, input, query, command, diffs } };
    }
    case 'chat.tool.result': {
      const old = find(params.tool_use_id);
      if (old?.kind !== 'tool') return undefined;
      const state = params.outcome ?? (params.is_error ? 'failed' : 'done');
      return { put: { ...old, state, result: params.result, diffs: params.diffs ?? old.diffs } };
    }
    case 'chat.references': {
      const old = find(params.entry_id);
      if (old?.kind !== 'text' && old?.kind !== 'tool' && old?.kind !== 'query') return undefined;
      return { put: { ...old, references: merged(old.references ?? [], params.references) } };
    }
    default:
      return undefined;
  }
}

function merged(old: Reference[], added: Reference[]): Reference[] {
  return [...new Map([...old, ...added].map((reference) => [reference.text, reference])).values()];
}
