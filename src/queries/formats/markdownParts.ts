/** The pieces that results in Markdown share. Each takes untrusted text and returns Markdown. */
import { codeSpan, inlineText } from '../../base/markdown';
import { clip } from '../../base/text';
import type { Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { Page } from '../render/page';

export function prose(text: string, length = 500): string {
  return inlineText(clip(text, length));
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
