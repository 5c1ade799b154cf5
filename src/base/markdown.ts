/** Writes Markdown in which untrusted text stays text: no markup, link, mention or emoji comes of it. */
import { printable } from './text';

/** GitHub links mentions, issue numbers and addresses even when they are escaped, but never inside a code span. */
const ACTIVE_WORD = /[\\`*_[\]<>&~$@#|]|:\/\/|www\.|:[\w+-]+:/i;
const BLOCK_MARK = /^([-+=]+|\d+[.)])$/;

/** One line. A word that Markdown would act on becomes a code span. */
export function inlineText(text: string): string {
  const words = oneLine(text).split(' ');
  return words.map((word, index) => inlineWord(word, index === 0)).join(' ');
}

/** `word` has no white space. At the start of a line, more could be taken for markup. */
export function inlineWord(word: string, isFirst: boolean): string {
  return ACTIVE_WORD.test(word) || (isFirst && BLOCK_MARK.test(word)) ? codeSpan(word) : word;
}

export function codeSpan(text: string): string {
  const line = oneLine(text);
  if (line === '') return '';
  const mark = '`'.repeat(longestBacktickRun(line) + 1);
  const padding = line.includes('`') ? ' ' : '';
  return `${mark}${padding}${line}${padding}${mark}`;
}

export function codeBlock(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The cells are Markdown already, from `inlineText` or `codeSpan`. */
export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map(escapePipes).join(' | ')} |`;
  return [line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n');
}

/** Parsers disagree on a pipe that follows a backslash, so a zero-width space parts the two. */
function escapePipes(cell: string): string {
  return cell.replaceAll('\\|', '\\\u200b|').replaceAll('|', '\\|');
}

function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).trim();
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
