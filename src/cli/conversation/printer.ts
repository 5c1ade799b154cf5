/** Shows a conversation in a terminal: answers and query results on stdout, all else on stderr. */
import type { ChatNotification } from '../../protocol/chat';
import { toolSubject, referenceTally, type Entry } from '../../protocol/transcript';
import { clip, printable } from '../../base/text';
import { colourResult, painter, type Style } from '../output';
import { proposalLines } from './proposalLines';

const paintOut = painter(process.stdout);
const paintErr = painter(process.stderr);

export class Printer {
  /** Text for a pipe waits here until its block is final, because a draft cannot be taken back from one. */
  private readonly drafts = new Map<string, string>();
  private readonly tools = new Map<string, string>();
  /** What to add to the report of a reference that was not found. */
  private readonly explanations = new Map<string, string>();
  private readonly printed = new Set<string>();
  private midLine = false;
  private billing: string | undefined;

  /** `currentBilling` returns the kind of sign-in that the agent uses, once the agent has said. */
  constructor(private readonly currentBilling: () => string | undefined) {}

  print({ method, params }: ChatNotification): void {
    this.printBillingOnChange();
    switch (method) {
      case 'chat.response.chunk': {
        const text = (this.drafts.get(params.entry_id) ?? '') + printable(params.content);
        if (process.stdout.isTTY || params.is_final) {
          this.drafts.delete(params.entry_id);
          this.printed.add(params.entry_id);
          this.write(text);
          if (params.is_final) this.endLine();
        } else this.drafts.set(params.entry_id, text);
        return;
      }
      case 'chat.response.discard':
        if (!this.drafts.delete(params.entry_id) && this.printed.has(params.entry_id))
          this.printStatus('yellow', 'That draft was abandoned.');
        return;
      case 'chat.tool.invoke': {
        const name = params.query ?? params.tool_name;
        const subject = params.command ?? toolSubject(params.tool_input);
        const line = clip(subject === name ? name : `${name} ${subject}`, 160);
        if (this.tools.get(params.tool_use_id) !== line) this.printStatus('cyan', `→ ${line}`);
        this.tools.set(params.tool_use_id, line);
        return;
      }
      case 'chat.tool.result':
        this.tools.delete(params.tool_use_id);
        if (params.outcome === 'stopped') this.printStatus('dim', '  Stopped');
        else if (params.outcome === 'denied')
          this.printStatus('dim', `  Denied. ${clip(params.result, 200).replace(/^Denied: /, '')}`);
        else if (params.is_error) this.printStatus('red', `  ${clip(params.result, 200)}`);
        return;
      case 'chat.references':
        for (const reference of params.references) {
          if (reference.kind === 'element' && !reference.found && reference.card)
            this.explanations.set(reference.text, `nearest: ${reference.card.id}`);
          if (reference.kind === 'file' && reference.reason)
            this.explanations.set(reference.text, reference.reason);
        }
        return;
      case 'chat.activity':
        if (params.activity) this.printStatus('yellow', `${params.activity} Ctrl+C stops.`);
        return;
      case 'chat.entry':
        this.entry(params.entry);
        return;
      default:
    }
  }

  printStatus(style: Style, text: string): void {
    this.endLine();
    process.stderr.write(`${paintErr(style, printable(text))}\n`);
  }

  private printBillingOnChange(): void {
    const billing = this.currentBilling();
    if (billing === undefined || billing === this.billing || this.midLine) return;
    this.billing = billing;
    this.printStatus('dim', `Billed to: ${billing}`);
  }

  private entry(entry: Entry): void {
    if (entry.kind === 'notice') this.printStatus(entry.isWarning ? 'yellow' : 'dim', entry.text);
    else if (entry.kind === 'plan') {
      this.printStatus(
        'dim',
        entry.steps.map(({ status, text }) => `[${status === 'completed' ? 'x' : ' '}] ${text}`).join('\n'),
      );
    } else if (entry.kind === 'proposal') {
      if (entry.state === 'waiting') this.printStatus('cyan', proposalLines(entry).join('\n'));
    } else if (entry.kind === 'query') {
      if (entry.failed) this.printStatus('red', entry.text);
      else
        this.write(
          `${entry.fallback ? 'Search results, not an answer:\n' : ''}${colourResult(entry.text, paintOut)}\n`,
        );
    } else if (entry.kind === 'end') {
      const counted = referenceTally(entry.citations, entry.unchecked);
      if (counted) this.printStatus('dim', counted);
      for (const { text } of entry.citations.filter(({ found }) => !found)) {
        const explanation = this.explanations.get(text);
        this.printStatus('yellow', `  Not found: ${text}${explanation ? ` (${explanation})` : ''}`);
      }
      for (const { text } of entry.citations.filter(({ isGone }) => isGone)) {
        this.printStatus('yellow', `  Its code is gone: ${text}`);
      }
      for (const { text, reason } of entry.unchecked ?? []) {
        this.printStatus('yellow', `  Not checked: ${text} (${reason})`);
      }
      if (entry.status === 'cancelled') this.printStatus('dim', 'Stopped.');
      if (entry.failure) this.printStatus('red', entry.failure.message);
      for (const { name, description } of entry.failure?.signIn ?? []) {
        this.printStatus('dim', `  ${[name, description].filter(Boolean).join(': ')}`);
      }
    }
  }

  private write(text: string): void {
    if (text === '') return;
    process.stdout.write(text);
    this.midLine = !text.endsWith('\n');
  }

  private endLine(): void {
    if (this.midLine) this.write('\n');
  }
}
