/** The pieces that results in Markdown share. Each takes untrusted text and returns Markdown. */
import { codeSpan, inlineWord } from '../../base/markdown';
import { clip } from '../../base/text';
import type { Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { Page } from '../render/page';

/** An id or a path, less the punctuation around it. */
const ID_OR_PATH = /^(\(?)((?:[\w-]+\.){2}[\w-]+|[\w.@-]*(?:\/[\w.@-]*[\w-])+\/?(?::\d+)?)([.,:;)]*)$/;

/** A sentence, with its ids and paths set as code. */
export function prose(text: string, length = 500): string {
  const words = clip(text, length).split(' ');
  return words
    .map((word, index) => {
      const [, before = '', name, after = ''] = ID_OR_PATH.exec(word) ?? [];
      if (name !== undefined && /[a-z]{2}/i.test(name)) return before + codeSpan(name) + after;
      return inlineWord(word, index === 0);
    })
    .join(' ');
}

export function code(text: string): string {
  return codeSpan(clip(text));
}

export function elementMarkdown({ id, name, staged }: Pick<ElementRef, 'id' | 'name' | 'staged'>): string {
  return `${prose(name, 120)} ${code(id)}${staged ? ` _(staged: ${staged})_` : ''}`;
}

export function linkMarkdown({
  source,
  predicate,
  target,
}: Pick<Link, 'source' | 'predicate' | 'target'>): string {
  return `${code(source)} → ${prose(predicate, 80)} → ${code(target)}`;
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** A heading and its list, or nothing if the list is empty. */
export function listSection(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`#### ${heading}`, bullets(lines)];
}

export function notesMarkdown(notes: readonly string[]): string[] {
  return notes.length === 0 ? [] : [notes.map((note) => `> ${prose(note, 1000)}`).join('\n>\n')];
}

/** Says that a page is not the whole list. */
export function pageNote({ total, offset, items }: Page<unknown>): string[] {
  if (items.length === total) return [];
  const shown = items.length === 0 ? 'none' : `${offset + 1} to ${offset + items.length}`;
  return [`_Showing ${shown} of ${total}. \`--limit\` and \`--offset\` give the rest._`];
}
