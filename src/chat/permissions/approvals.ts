/** Answers an agent's permission requests: by the mode where it decides, else by asking the user. */
import type { AgentEvent, PermissionAnswer } from '../../agents/agent';
import type { PermissionMode } from '../../protocol/agent';
import type { ApprovalAnswer } from '../../protocol/chat';
import type { ApprovalEntry } from '../../protocol/transcript';
import { newId, type Transcript } from '../conversation/transcript';
import { isReadOnlyDr } from './readOnlyDr';

type Request = Extract<AgentEvent, { type: 'permission' }>;
type Reply = (answer: PermissionAnswer) => void;

export class Approvals {
  private readonly waiting = new Map<string, { entry: ApprovalEntry; request: Request; reply: Reply }>();
  /** What "Allow for this chat" has covered. It is never stored. */
  private readonly allowed = new Set<string>();
  private hasExplainedBypass = false;

  constructor(private readonly transcript: Transcript) {}

  get count(): number {
    return this.waiting.size;
  }

  request(request: Request, mode: PermissionMode, reply: Reply): void {
    const decided = this.decide(request, mode);
    if (decided) {
      reply(decided);
      return;
    }
    if (mode === 'bypass' && !request.questions && !this.hasExplainedBypass) {
      this.hasExplainedBypass = true;
      this.transcript.notice(
        'Claude Code does not allow this approval to be bypassed here, so it is yours to give.',
      );
    }
    const { name: tool, input, command, diffs, questions } = request;
    const entry: ApprovalEntry = {
      kind: 'approval',
      id: newId(),
      tool,
      input,
      command,
      diffs,
      questions,
      state: 'waiting',
    };
    this.waiting.set(entry.id, { entry, request, reply });
    this.transcript.emit({ method: 'chat.permission.request', params: { request_id: entry.id, entry } });
  }

  /** Says whether the request was still waiting. */
  answer(id: string, { decision, reason, answers }: ApprovalAnswer): boolean {
    const waiting = this.waiting.get(id);
    if (!waiting) return false;
    this.waiting.delete(id);
    if (decision === 'allowForChat') this.allowed.add(signature(waiting.request));
    this.transcript.put({ ...waiting.entry, state: decision, reason, answers });
    waiting.reply(decision === 'deny' ? { allow: false, reason } : { allow: true, answers });
    return true;
  }

  /** Withdraws the request with the agent's id, or every one. */
  withdraw(requestId?: string): void {
    for (const [id, { entry, request }] of this.waiting) {
      if (requestId !== undefined && request.requestId !== requestId) continue;
      this.waiting.delete(id);
      this.transcript.put({ ...entry, state: 'withdrawn' });
    }
  }

  private decide(request: Request, mode: PermissionMode): PermissionAnswer | undefined {
    if (request.questions) return undefined;
    if (mode === 'readOnly') {
      return {
        allow: false,
        reason: 'DrBot is in read-only mode: only its queries and reads inside the workspace are allowed.',
      };
    }
    const harmless = request.command !== undefined && isReadOnlyDr(request.command);
    const isBypassed = mode === 'bypass' && !request.isBypassForbidden;
    return isBypassed || harmless || this.allowed.has(signature(request)) ? { allow: true } : undefined;
  }
}

/** The user allowed what the card showed, and nothing like it. */
function signature({ name, command, input, diffs }: Request): string {
  return JSON.stringify(command === undefined ? [name, input, diffs] : [command]);
}
