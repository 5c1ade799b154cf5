/** Finds where the host's checked references stand in a piece of text. */
import type { Reference } from '../../../src/protocol/transcript';

export interface Span {
  start: number;
  end: number;
  reference: Reference;
}

/** Gives the spans of a text in order, none overlapping. A relation's span is its arrow. */
export type SpanFinder = (text: string) => Span[];

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function spanFinder(references: readonly Reference[]): SpanFinder {
  const byText = new Map(references.map((reference) => [reference.text, reference]));
  const names = references.filter(({ kind }) => kind !== 'link').map(({ text }) => text);
  if (names.length === 0) return () => [];
  const alternatives = names.sort((a, b) => b.length - a.length).map(escaped);
  // A name counts only as a whole: not inside a longer id, path or address.
  const pattern = new RegExp(
    `(?<![A-Za-z0-9_/\\\\@]|\\w[.-])(?:${alternatives.join('|')})(?![A-Za-z0-9_]|[./-]\\w)`,
    'g',
  );

  return (text) => {
    const spans: Span[] = [];
    for (const { 0: name, index: start } of text.matchAll(pattern)) {
      const reference = byText.get(name);
      if (!reference) continue;
      const previous = spans.at(-1);
      const arrow = previous && /^(\s*)(--\S+-->)\s*$/.exec(text.slice(previous.end, start));
      const link = arrow && byText.get(`${previous.reference.text} ${arrow[2] ?? ''} ${name}`);
      if (link) {
        const from = previous.end + (arrow[1]?.length ?? 0);
        spans.push({ start: from, end: from + (arrow[2]?.length ?? 0), reference: link });
      }
      spans.push({ start, end: start + name.length, reference });
    }
    return spans;
  };
}

/** An id that is a plain word, such as `search`, is a reference only where it is written as code. */
export function isPlainWord(text: string): boolean {
  return /^[\p{L}\p{N} ]+$/u.test(text);
}
