/** Asks for approvals on the terminal, one at a time. With no terminal they are denied. */
import type { Conversation } from '../../chat/conversation/conversation';
import type { FileDiff, Question } from '../../protocol/agent';
import { lineDiff } from '../../protocol/lineDiff';
import type { ApprovalAnswer, ChatNotification } from '../../protocol/chat';
import type { ApprovalEntry } from '../../protocol/transcript';
import { revealHidden, revealHiddenInLine } from '../../protocol/visible';
import { printable } from '../../base/text';
import { painter } from '../output';
import { hasTerminal } from './terminalHost';

/** Reads one line. It rejects when the signal aborts. */
export type ReadLine = (prompt: string, signal: AbortSignal) => Promise<string>;

const NO_TERMINAL = 'Denied: there is no terminal to ask for approval on.';
/** How long the keyboard must have sent no line before a request is shown. */
const QUIET_MS = 400;

export class ApprovalPrompts {
  private readonly open = new Map<string, AbortController>();
  private asking = Promise.resolve();

  constructor(
    private readonly conversation: () => Conversation | undefined,
    private readonly readLine: ReadLine,
  ) {}

  handleNotification({ method, params }: ChatNotification): void {
    if (method === 'chat.entry') this.open.get(params.entry.id)?.abort();
    if (method !== 'chat.permission.request') return;
    const { entry } = params;
    const abort = new AbortController();
    this.open.set(entry.id, abort);
    this.asking = this.asking.then(async () => {
      const denied: ApprovalAnswer = { decision: 'deny', reason: hasTerminal() ? undefined : NO_TERMINAL };
      const canAsk = hasTerminal() && !abort.signal.aborted;
      const answer = canAsk ? await this.ask(entry, abort.signal).catch(() => denied) : denied;
      this.open.delete(entry.id);
      this.conversation()?.approvals.answer(entry.id, answer);
    });
  }

  private async ask(
    { tool, command, input, diffs = [], questions }: ApprovalEntry,
    signal: AbortSignal,
  ): Promise<ApprovalAnswer> {
    if (questions) {
      const answers: Record<string, string> = {};
      for (const question of questions) answers[question.question] = await this.choose(question, signal);
      return { decision: 'allow', answers };
    }
    await this.dropTypedAhead(signal);
    const what = command === undefined ? `use ${revealHiddenInLine(tool)}:` : 'run:';
    const details = command ?? JSON.stringify(input ?? {}, undefined, 2);
    const lines = [
      ...(details === '{}' ? [] : revealHidden(details).split('\n')),
      ...diffs.flatMap(diffLines),
    ];
    process.stderr.write(`${[`The agent wants to ${what}`, ...lines].join('\n  ')}\n`);
    const reply = (
      await this.readLine('Allow? [y]es, [a]lways in this chat, [N]o, or a reason to deny: ', signal)
    ).trim();
    if (/^y(es)?$/i.test(reply)) return { decision: 'allow' };
    if (/^a(lways)?$/i.test(reply)) return { decision: 'allowForChat' };
    return { decision: 'deny', reason: /^(no?)?$/i.test(reply) ? undefined : reply };
  }

  /** A line that was typed before a request appeared must not answer it. */
  private async dropTypedAhead(signal: AbortSignal): Promise<void> {
    for (;;) {
      const quiet = new AbortController();
      const timer = setTimeout(() => quiet.abort(), QUIET_MS);
      const line = await this.readLine('', AbortSignal.any([signal, quiet.signal])).catch(() => undefined);
      clearTimeout(timer);
      if (line === undefined) break;
      process.stderr.write(`Ignored, as it was typed before the next request: ${printable(line)}\n`);
    }
    signal.throwIfAborted();
  }

  private async choose({ question, options, multiple }: Question, signal: AbortSignal): Promise<string> {
    await this.dropTypedAhead(signal);
    const lines = options.map(
      ({ label, description }, index) => `  ${index + 1}. ${label}${description ? `: ${description}` : ''}`,
    );
    process.stderr.write(`${printable([question, ...lines].join('\n'))}\n`);
    const reply = (
      await this.readLine(`${multiple ? 'Numbers' : 'A number'}, or your own answer: `, signal)
    ).trim();
    const labels = reply.split(/[\s,]+/).map((number) => options[Number(number) - 1]?.label);
    return labels.includes(undefined) ? reply : labels.join(', ');
  }
}

function diffLines(diff: FileDiff): string[] {
  const paint = painter(process.stderr);
  const styles = { added: 'green', removed: 'red', note: 'dim' } as const;
  const lines = lineDiff(diff).map(({ kind, text }) =>
    kind === 'context' ? text : paint(styles[kind], text),
  );
  return [paint('bold', revealHiddenInLine(diff.path)), ...lines];
}
