/** Paging, by count and by bytes. Nothing is cut without a line that says so. */

const MAX_PAGE_BYTES = 16_000;
/** What `pageText` leaves for the line that names the active changeset. */
const RESERVED_BYTES = 600;

export interface Page<Item> {
  total: number;
  /** Present when counting stopped, so that `total` is only a lower bound. */
  totalIsCapped?: boolean;
  offset: number;
  items: Item[];
}

/** `describe` runs only on the page's items. */
export function pageOf<Source, Item>(
  all: readonly Source[],
  { limit, offset }: { limit: number; offset: number },
  describe: (source: Source) => Item,
): Page<Item> {
  return { total: all.length, offset, items: all.slice(offset, offset + limit).map(describe) };
}

/** Renders as many of a page's items as fit, and says where the next page starts. */
export function pageText<Item>(page: Page<Item>, linesOf: (shown: Item[]) => string[]): string {
  const { items } = page;
  const render = (shown: number) => [...linesOf(items.slice(0, shown)), ...footer(page, shown)].join('\n');
  const fits = (text: string) => Buffer.byteLength(text) <= MAX_PAGE_BYTES - RESERVED_BYTES;
  // No item is shorter than a few bytes, which bounds the search however large the limit.
  let high = Math.min(items.length, MAX_PAGE_BYTES / 8);
  const whole = render(high);
  if (fits(whole)) return whole;
  let low = Math.min(1, high);
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(render(middle))) low = middle;
    else high = middle;
  }
  return render(low);
}

/** Cuts text that is still larger than a page, as a single item can be. It keeps the last line, which may say how to go on. */
export function withinBudget(text: string): string {
  if (Buffer.byteLength(text) <= MAX_PAGE_BYTES) return text;
  const last = /\n(Showing .{1,100})$/.exec(text.slice(-120))?.[0] ?? '';
  const kept = Buffer.from(text)
    .toString('utf8', 0, MAX_PAGE_BYTES - 300)
    .replace(/\uFFFD+$/, '');
  return `${kept}…\n[Cut at the 16 kB page limit. The model's files and the JSON result have the rest.]${last}`;
}

function footer({ total, totalIsCapped, offset }: Page<unknown>, shown: number): string[] {
  if (shown === total) return [];
  if (shown === 0) return [`Nothing at offset ${offset}: there are ${total} in all.`];
  const end = offset + shown;
  return [
    `Showing ${offset + 1}-${end}${totalIsCapped ? '' : ` of ${total}`}.${end < total ? ` For more, repeat with offset ${end}.` : ''}`,
  ];
}
