/** Shares the bytes that a diff may take among its files. */

const MAX_DIFF_BYTES = 120_000;
/** One file takes no more than this until the others have had their share. */
const MAX_FIRST_SHARE_BYTES = 30_000;
/** Less of a file than this is not worth sending. */
const MIN_SHARE_BYTES = 1000;

export interface FileDiffText {
  file: string;
  bytes: Buffer;
  /** True if `bytes` is not the whole diff. */
  isCut: boolean;
}

export class DiffBudget {
  room = MAX_DIFF_BYTES;
  private readonly shares = new Map<string, { bytes: Buffer; length: number; isCut: boolean }>();
  private readonly undecodable = new Set<string>();

  get isSpent(): boolean {
    return this.room < MIN_SHARE_BYTES;
  }

  get text(): string {
    const texts = [...this.shares.values()].map(({ bytes, length, isCut }) => {
      const ending = isCut || length < bytes.length ? '[The rest of this file’s diff is left out]\n' : '';
      return bytes.toString('utf8', 0, length) + ending;
    });
    return texts.join('');
  }

  add({ file, bytes, isCut }: FileDiffText): void {
    if (bytes.includes('\uFFFD')) this.undecodable.add(file);
    else if (this.room >= Math.min(bytes.length, MIN_SHARE_BYTES)) {
      const length = wholeLines(bytes, Math.min(this.room, MAX_FIRST_SHARE_BYTES));
      this.shares.set(file, { bytes, length, isCut });
      this.room -= length;
    }
  }

  extendCutFiles(): void {
    for (const share of this.shares.values()) {
      const length = wholeLines(share.bytes, share.length + this.room);
      this.room -= length - share.length;
      share.length = length;
    }
  }

  /** Names a file with what is missing of its diff. Returns undefined if the diff is whole. */
  shortfallOf(file: string): string | undefined {
    const share = this.shares.get(file);
    if (!share) return `${file} (left out${this.undecodable.has(file) ? ', as it is not UTF-8' : ''})`;
    return share.isCut || share.length < share.bytes.length ? `${file} (cut)` : undefined;
  }
}

/** The length of the whole lines that fit in `maxBytes`. */
function wholeLines(bytes: Buffer, maxBytes: number): number {
  return bytes.length <= maxBytes ? bytes.length : bytes.lastIndexOf('\n', maxBytes - 1) + 1;
}
