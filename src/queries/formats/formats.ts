/** The forms in which the command prints a result, besides text and JSON. */
import { codeBlock, inlineText } from '../../base/markdown';
import type { ModelLocation } from '../../workspace/location';

export type Format = 'markdown' | 'mermaid' | 'sarif';

export interface FormatContext {
  /** The lines that text has above the result: the revision, the changeset, files that were not read. */
  notes: readonly string[];
  location: ModelLocation;
}

/** What a query declares. One with no `markdown` has its text put in a code block. */
export interface Formats<Data> {
  /** Returns blocks, such as paragraphs and tables. The notes are added after them. */
  markdown?(data: Data): string[];
  mermaid?(data: Data, context: FormatContext): string;
  sarif?(data: Data, context: FormatContext): string;
}

/** GitHub refuses a comment of more than 65,536 characters, and a job may join several results in one. */
const MAX_MARKDOWN_LENGTH = 30_000;

export function formatsOf(formats: Formats<object>): Format[] {
  return ['markdown', ...(['mermaid', 'sarif'] as const).filter((format) => format in formats)];
}

/** `text` is the result as text, with its notes. */
export function formatResult<Data>(
  format: Format,
  formats: Formats<Data>,
  data: Data,
  text: string,
  context: FormatContext,
): string {
  if (format !== 'markdown') return formats[format]?.(data, context) ?? text;
  if (!formats.markdown) return codeBlock(text);
  const markdown = withinCommentLimit(formats.markdown(data).filter(Boolean).join('\n\n'));
  return [markdown, ...context.notes.map(inlineText)].join('\n\n');
}

function withinCommentLimit(markdown: string): string {
  if (markdown.length <= MAX_MARKDOWN_LENGTH) return markdown;
  const kept = markdown.slice(0, markdown.lastIndexOf('\n', MAX_MARKDOWN_LENGTH));
  return `${kept}\n\n_Cut here to fit a comment. \`--json\` has the rest._`;
}
