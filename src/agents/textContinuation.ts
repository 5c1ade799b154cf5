import type { AgentEvent } from './agent';

/**
 * At the token limit an agent goes on in a new message, which may begin in the middle of a word. This rewrites
 * the events of that message's first text so that they continue the block that was cut.
 */
export class TextContinuation {
  lastTextBlock: string | undefined;

  /** The last text block that is still open. */
  private latest: { block: string; text: string } | undefined;
  /** The block that was cut, with its text at that point. `continuedBy` is the agent's block that goes on from it. */
  private cut: { block: string; text: string; continuedBy?: string } | undefined;

  constructor(private readonly newBlock: () => string) {}

  /** Call this before the cut block is ended. */
  markCut(): void {
    this.cut = this.latest && { ...this.latest };
  }

  rewrite(event: AgentEvent): AgentEvent[] {
    const events = this.redirect(event);
    for (const rewritten of events) this.track(rewritten);
    return events;
  }

  private redirect(event: AgentEvent): AgentEvent[] {
    const { cut } = this;
    if (!cut) return [event];
    const { block, text } = cut;
    if (event.type === 'retract' && event.block === block) this.cut = undefined;
    if (event.type === 'tool') {
      this.cut = undefined;
      return [{ type: 'block-end', block }, event];
    }
    if (event.type === 'delta' && event.kind === 'text') cut.continuedBy ??= event.block;
    if (!('block' in event)) return [event];
    if (event.block !== cut.continuedBy)
      return event.block === block && event.type === 'block-end' ? [] : [event];
    if (event.type === 'block-end') this.cut = undefined;
    if (event.type !== 'discard') return [{ ...event, block }];

    // Only the continuation was abandoned, so the text before the cut is written again.
    this.cut = { block: this.newBlock(), text };
    return [
      { type: 'discard', block },
      { type: 'delta', block: this.cut.block, kind: 'text', text },
    ];
  }

  private track(event: AgentEvent): void {
    if (!('block' in event)) return;
    if (event.type === 'delta' && event.kind === 'text') this.lastTextBlock = event.block;
    const earlier = this.latest?.block === event.block ? this.latest : undefined;
    if (event.type !== 'delta') this.latest = earlier ? undefined : this.latest;
    else if (event.kind === 'text')
      this.latest = { block: event.block, text: (earlier?.text ?? '') + event.text };
  }
}
