/** The text that Markdown tokens draw, without its markup, in the pieces within which a relation can be read. */
import type { Token } from 'markdown-it';
import { tokenText, linkTarget } from './markdown';

export interface Range {
  start: number;
  end: number;
}

/** A paragraph, a heading, a table's row or a code block. */
export interface TextRun {
  text: string;
  /** The inline code in `text`, in order. */
  code: Range[];
  linkTargets: (Range & { target: string })[];
  isCodeBlock: boolean;
  /** The run that introduces this one: the parent of a list item, or else the run before. */
  parent?: TextRun;
}

/** Where the text of a token lies. */
export interface RunPosition {
  run: TextRun;
  offset: number;
}

/** The target of the Markdown link that a stretch of text is in. */
export function linkAround({ linkTargets }: TextRun, { start, end }: Range): string | undefined {
  return linkTargets.find((link) => link.start < end && start < link.end)?.target;
}

export function plainRun(text: string): TextRun {
  return { text, code: [], linkTargets: [], isCodeBlock: false };
}

/** Has an entry for each inline token and each code block, in order. The cells of a row share a run. */
export function textRuns(tokens: Token[]): Map<Token, RunPosition> {
  const positions = new Map<Token, RunPosition>();
  const listParents: (TextRun | undefined)[] = [];
  let previous: TextRun | undefined;
  let row: TextRun | undefined;
  for (const token of tokens) {
    if (token.type.endsWith('list_open')) listParents.push(previous);
    else if (token.type.endsWith('list_close')) previous = listParents.pop();
    else if (token.type === 'list_item_open') previous = listParents.at(-1);
    else if (token.type === 'tr_open') row = { ...plainRun(''), parent: previous };
    else if (token.type === 'tr_close') row = undefined;
    else if (token.type === 'fence' || token.type === 'code_block') {
      const run = { ...plainRun(token.content), isCodeBlock: true, parent: previous };
      positions.set(token, { run, offset: 0 });
    } else if (token.type === 'inline') {
      const run: TextRun = row ?? { ...plainRun(''), parent: previous };
      if (row) run.text += ' | ';
      else previous = run;
      positions.set(token, { run, offset: run.text.length });
      appendInline(run, token.children ?? []);
    }
  }
  return positions;
}

function appendInline(run: TextRun, tokens: Token[]): void {
  for (const token of tokens) {
    const start = run.text.length;
    run.text += tokenText(token);
    if (token.type === 'code_inline') run.code.push({ start, end: run.text.length });
    if (token.type === 'link_open') run.linkTargets.push({ target: linkTarget(token), start, end: start });
    const link = token.type === 'link_close' ? run.linkTargets.at(-1) : undefined;
    if (link) link.end = start;
  }
}
