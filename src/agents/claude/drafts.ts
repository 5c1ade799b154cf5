import type { AgentTurn } from '../agentTurn';

type Kind = 'text' | 'thinking';

interface Draft {
  block: string;
  kind: Kind;
  text: string;
  /** Whether a whole `assistant` line has repeated it. */
  confirmed: boolean;
}

/**
 * The blocks of the API message that is streaming in. When the stream breaks, Claude Code starts the message again,
 * so text stays a draft until the message is known to stand.
 */
export class Drafts {
  private messageId: string | undefined;
  private readonly byIndex = new Map<number, Draft>();
  /** Finished blocks of a message that never ended. New text shows that it has started again, and replaces them. */
  private interruptedBlocks: string[] = [];

  constructor(private readonly turn: AgentTurn) {}

  /** Drafts that are still open when another message begins were abandoned. */
  enterMessage(id: string | undefined): void {
    if (id === undefined) return;
    if (this.messageId !== undefined && id !== this.messageId) {
      for (const { block, confirmed } of this.byIndex.values()) {
        if (confirmed) this.interruptedBlocks.push(block);
        else this.turn.emit({ type: 'discard', block });
      }
      this.byIndex.clear();
    }
    this.messageId = id;
  }

  add(index: number, kind: Kind, text: string): void {
    this.closeInterrupted('discard');
    const draft = this.byIndex.get(index) ?? {
      block: this.turn.newBlock(),
      kind,
      text: '',
      confirmed: false,
    };
    if (draft.confirmed || draft.kind !== kind) return;
    this.byIndex.set(index, draft);
    draft.text += text;
    this.turn.emit({ type: 'delta', block: draft.block, kind, text });
  }

  /** Takes a finished block, which may repeat a draft, extend it, contradict it or have none. */
  confirm(kind: Kind, whole: string): void {
    this.closeInterrupted('discard');
    const draft = [...this.byIndex.values()].find((one) => !one.confirmed && one.kind === kind);
    if (draft) draft.confirmed = true;
    if (draft && whole.startsWith(draft.text)) {
      this.turn.emit({ type: 'delta', block: draft.block, kind, text: whole.slice(draft.text.length) });
      if (kind === 'thinking') this.turn.emit({ type: 'block-end', block: draft.block });
      return;
    }
    if (draft) this.turn.emit({ type: 'discard', block: draft.block });
    const block = this.turn.newBlock();
    this.turn.emit({ type: 'delta', block, kind, text: whole });
    this.turn.emit({ type: 'block-end', block });
  }

  /** The message stands as far as it has been confirmed. */
  keepConfirmed(): void {
    this.closeInterrupted('block-end');
    for (const [index, { block, confirmed }] of this.byIndex) {
      if (!confirmed) continue;
      this.turn.emit({ type: 'block-end', block });
      this.byIndex.delete(index);
    }
  }

  discard(fromIndex = 0): void {
    for (const [index, { block }] of this.byIndex) {
      this.turn.emit({ type: index >= fromIndex ? 'discard' : 'block-end', block });
    }
    this.byIndex.clear();
  }

  private closeInterrupted(type: 'block-end' | 'discard'): void {
    for (const block of this.interruptedBlocks) this.turn.emit({ type, block });
    this.interruptedBlocks = [];
  }
}
