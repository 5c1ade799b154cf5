/** A conversation as a Markdown document. Only the agent's answers are Markdown already: all else stays text. */
import markdownIt from 'markdown-it';
import { lazy } from '../../base/collections';
import { codeBlock, codeSpan, inlineText } from '../../base/markdown';
import { count } from '../../base/text';
import { imagesOf } from '../../protocol/images';
import { parseMarkdown } from '../../protocol/references/markdown';
import { referenceTally, type EndEntry, type Entry } from '../../protocol/transcript';
import { chosenChanges } from '../../protocol/proposalCard';

/** Reads the export as a viewer that allows HTML would. */
const viewer = lazy(() => markdownIt({ html: true }));

export function toMarkdown(title: string, entries: Entry[]): string {
  return `${[`# ${escapeLine(title.replace(/\s+/g, ' '))}`, ...entries.flatMap(blocksOf)].filter(Boolean).join('\n\n')}\n`;
}

function blocksOf(entry: Entry): (string | undefined)[] {
  switch (entry.kind) {
    case 'user': {
      const images = imagesOf(entry).map(({ name }) => `Image (not in this export): ${inlineText(name)}`);
      const others = entry.context.filter(({ kind, image }) => image === undefined || kind === 'recap');
      const labels = others.map(({ label }) => label).join('; ');
      return [
        '## You',
        plainText(entry.text),
        ...images,
        labels && `Sent with: ${inlineText(labels)}`,
        '## DrBot',
      ];
    }
    case 'text':
      return [containedMarkdown(entry.text)];
    case 'thinking':
      return [];
    case 'tool':
      return [
        `Tool: ${inlineText(entry.query ?? entry.name)} (${entry.problemCount ? count(entry.problemCount, 'problem') : entry.state})`,
        codeBlock(entry.command ?? JSON.stringify(entry.input ?? {}), ''),
        entry.result && codeBlock(entry.result, ''),
      ];
    case 'approval': {
      const answers = Object.entries(entry.answers ?? {}).map((pair) => `- ${inlineText(pair.join(' '))}`);
      return [
        answers.length > 0 ? answers.join('\n') : `Approval for ${inlineText(entry.tool)}: ${entry.state}`,
        entry.reason && plainText(entry.reason),
      ];
    }
    case 'query':
      return [`### ${inlineText(entry.title)}`, codeBlock(entry.text, '')];
    case 'proposal': {
      const chosen = new Set(chosenChanges(entry));
      const lines = entry.changes.map((change) => `[${chosen.has(change) ? 'x' : ' '}] ${change.summary}`);
      return [`### Proposal (${entry.state})`, codeBlock(lines.join('\n'), '')];
    }
    case 'plan':
      return [
        entry.steps
          .map(({ status, text }) => `- [${status === 'completed' ? 'x' : ' '}] ${inlineText(text)}`)
          .join('\n'),
      ];
    case 'notice':
      return [quote(entry.text)];
    case 'end':
      return [
        entry.status === 'cancelled'
          ? '> Stopped.'
          : entry.failure && quote(`Failed: ${entry.failure.message}`),
        ...tallyBlocks(entry),
      ];
  }
}

function tallyBlocks({ citations, unchecked = [] }: EndEntry): string[] {
  const counts = referenceTally(citations, unchecked);
  if (counts === undefined) return [];
  const list = (items: { text: string }[]) => items.map(({ text }) => codeSpan(text)).join(', ');
  const missing = list(citations.filter(({ found }) => !found));
  const gone = list(citations.filter(({ isGone }) => isGone));
  if (unchecked.length === 0 && !gone) return [missing ? `> ${counts}: ${missing}` : `> ${counts}`];
  return [
    `> ${counts}`,
    missing && `> Not found: ${missing}`,
    list(unchecked) && `> Not checked: ${list(unchecked)}`,
    gone && `> Code that is gone: ${gone}`,
  ];
}

/** Keeps every character and line break. Indentation survives only in a code block. */
function plainText(text: string): string {
  if (/^[ \t]+\S/m.test(text)) return codeBlock(text);
  return text
    .split(/\r\n?|\n/)
    .map(escapeLine)
    .join('\n')
    .replace(/(?<=.)\n(?=.)/g, '  \n');
}

function escapeLine(line: string): string {
  return line.replace(/[\\`*_[\]<>&~$#|]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&');
}

function quote(text: string): string {
  return plainText(text).replace(/^/gm, '> ');
}

/** An answer as the page draws it: HTML stays text, no image loads, and nothing in it reaches into later turns. */
function containedMarkdown(markdown: string): string {
  const lines = markdown.split(/\r\n?|\n/);
  const tokens = parseMarkdown(`${markdown}\n\nnext`);
  const codeBlocks = tokens.filter(({ type }) => type === 'fence' || type === 'code_block');
  const parts: string[] = [];
  let done = 0;
  const addProse = (end: number) => {
    if (end > done) parts.push(escapeHtmlAndImages(lines.slice(done, end).join('\n')));
  };
  for (const { map } of codeBlocks) {
    const [start = done, end = done] = map ?? [];
    addProse(start);
    parts.push(lines.slice(start, end).join('\n'));
    done = end;
  }
  addProse(lines.length);
  const last = tokens.at(-1);
  if (last?.type === 'fence') parts.push(last.markup);
  const escaped = parts.join('\n');
  // A stray backtick can make the escaping take markup for code.
  return hasHtmlOrImage(escaped) ? codeBlock(markdown) : escaped;
}

function hasHtmlOrImage(markdown: string): boolean {
  const tokens = viewer()
    .parse(markdown, {})
    .flatMap((token) => token.children ?? token);
  return tokens.some(({ type }) => type.startsWith('html_') || type === 'image');
}

/** An escape, a code span, an autolink or a link's target is left as it is. */
const HTML_OR_IMAGE =
  /\\[^]|(?<!`)(`+)(?!`)(?:(?!\n\s*\n)[^])*?(?<!`)\1(?!`)|<https?:\/\/[^\s<>]*>|\]\(<[^<>\n]*>\)|(<)|!(\[)/g;

function escapeHtmlAndImages(prose: string): string {
  return prose.replace(HTML_OR_IMAGE, (match, _backticks, angle?: string, bracket?: string) => {
    if (angle) return '\\<';
    return bracket ? '!\\[' : match;
  });
}
