/** A drawn result as Markdown, for the clipboard. Each element has its id beside its name. */
import { codeSpan, inlineText } from '../base/markdown';
import type { GroupsView, ViewGroup, ViewItem, ViewLine, ViewPart } from './resultView';

export function groupsMarkdown({ title, summary, facts, groups, notes, page }: GroupsView): string {
  const blocks = [
    `## ${inlineText(title)}`,
    ...[summary, ...facts].map(lineMarkdown),
    ...groups.flatMap(groupBlocks),
    ...(page ? [`This covers ${page.shown} of ${page.total}.`] : []),
    ...notes.map(({ text }) => `> ${inlineText(text)}`),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function groupBlocks({ title, total, facts = [], items }: ViewGroup): string[] {
  const rest = total > items.length ? [`- and ${total - items.length} more`] : [];
  return [
    `### ${inlineText(title)} (${total})`,
    ...facts.map(lineMarkdown),
    [...items.flatMap(itemLines), ...rest].join('\n'),
  ];
}

function itemLines({ title, marks = [], details = [] }: ViewItem): string[] {
  const markText = marks.length > 0 ? ` (${inlineText(marks.map(({ text }) => text).join(', '))})` : '';
  return [`- ${lineMarkdown(title)}${markText}`, ...details.map((line) => `  - ${lineMarkdown(line)}`)];
}

function lineMarkdown(line: ViewLine): string {
  return line.map(partMarkdown).join('');
}

function partMarkdown(part: ViewPart): string {
  if (typeof part === 'string') return part.replace(/\S.*\S|\S/s, inlineText);
  if ('element' in part) return `${inlineText(part.element.name)} (${codeSpan(part.element.id)})`;
  if ('file' in part) return codeSpan(part.line === undefined ? part.file : `${part.file}:${part.line}`);
  if ('excerpt' in part) return inlineText(part.excerpt);
  if ('code' in part) return codeSpan(part.code);
  if ('predicate' in part) return `*${inlineText(part.predicate)}*`;
  return part.side === 'before' ? `~~${inlineText(part.value)}~~` : inlineText(part.value);
}
