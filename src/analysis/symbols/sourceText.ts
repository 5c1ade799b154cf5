/** The text of a source file, searched by line, with its comments told from its code. */
import path from 'node:path';
import { lazy } from '../../base/collections';
import type { LineRange } from './symbolLocation';

const WORD_CHARACTER = String.raw`[\p{L}\p{N}_$]`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const TRIPLE_QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''`;

/** Each matches strings too, so that a comment mark inside one is passed over. Group 1 is a comment. */
const SLASH_COMMENTS = new RegExp(
  String.raw`${QUOTED}|\x60(?:[^\x60\\]|\\[^])*\x60|(?<![:\\])(//.*|(?<![\w/*])/\*[^]*?\*/)`,
  'g',
);
const PYTHON_COMMENTS = new RegExp(
  String.raw`(#.*|(?=["']{3})(?<=(?:^|:[ \t]*\n)\s*r?)(?:${TRIPLE_QUOTED}))|${TRIPLE_QUOTED}|${QUOTED}`,
  'g',
);
/** In a language that is not known, only a whole line is taken for a comment. */
const LINE_COMMENTS = /^[ \t]*((?:\/\/|\/?\*|#|--|;)(?:[\s*/].*)?)$/gm;

const DECLARING_KEYWORDS =
  'class|interface|function|def|func|fn|fun|type|enum|struct|trait|record|object|module|namespace|const|let|var|val';
const SCHEMA_KEYWORDS = 'message|service|rpc|model|table|view|index|exists|TABLE|VIEW|INDEX|EXISTS';

const DECLARATION_START = `^\\s*(?!import\\b)(?:\\w+ ){0,5}(?:${DECLARING_KEYWORDS}|${SCHEMA_KEYWORDS})\\*? +["\`]?(?:self\\.)?`;
/** `type Name,` and `type Name as` are parts of an import. */
const NOT_IN_A_LIST = '(?! *,| +as )';
/** One pattern for every name, as compiling one for each would cost more than reading its file. */
const ANY_DECLARATION = new RegExp(`${DECLARATION_START}(\\w+)(?![\\w$]|[^ -~\\s])${NOT_IN_A_LIST}`);

export class SourceText {
  /** The file's name without its endings. */
  readonly stem: string;
  readonly lines: () => readonly string[];
  /** As `lines`, with each comment blanked. */
  readonly codeLines: () => readonly string[];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.stem = path.basename(file).replace(/(?<=.)\..*$/, '');
    this.lines = lazy(() => text.split('\n'));
    this.codeLines = lazy(() => withoutComments(file, text).split('\n'));
  }

  /** The first line that matches outside a comment. */
  findInCode(pattern: RegExp, within?: LineRange): number | undefined {
    return findLine(this.codeLines(), pattern, within);
  }

  /** The first line that matches outside a comment, or else in one. */
  find(pattern: RegExp, within?: LineRange): number | undefined {
    return this.findInCode(pattern, within) ?? findLine(this.lines(), pattern, within);
  }

  /** Whether a line outside a comment declares this ASCII name with a keyword. */
  declares(name: string): boolean {
    return this.codeLines().some((line) => line.includes(name) && ANY_DECLARATION.exec(line)?.[1] === name);
  }

  /** The block that a line opens, judged by indentation, with the line that closes it. */
  blockAt(line: number): LineRange {
    const lines = this.lines();
    const indentation = (lines[line - 1] ?? '').search(/\S/);
    let endLine = line;
    for (let index = line; index < lines.length; index++) {
      const text = lines[index] ?? '';
      const ownIndentation = text.search(/\S/);
      if (ownIndentation < 0) continue;
      const isBracket = ownIndentation === indentation && /^\s*([{})\]]|end\b)/.test(text);
      if (ownIndentation <= indentation && !isBracket) break;
      endLine = index + 1;
      if (isBracket && !/[{:(]\s*$/.test(text)) break;
    }
    return { line, endLine };
  }
}

export function escapePattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}/]/g, '\\$&');
}

/** Matches the text where it is no part of a longer word. A hyphenated name is one word. */
export function wholeWord(text: string, flags = ''): RegExp {
  const before = `(?<!${WORD_CHARACTER}|${WORD_CHARACTER}-)`;
  const after = `(?!${WORD_CHARACTER}|-\\p{L})`;
  return new RegExp(before + escapePattern(text) + after, `u${flags}`);
}

/** Matches a string literal that holds the text and nothing else. */
export function wholeString(text: string): RegExp {
  return new RegExp(`(["'\`])${escapePattern(text)}\\1`, 'u');
}

/** Matches a line that begins by declaring the name with a keyword, as `export async function name` does. */
export function keywordDeclaration(name: string): RegExp {
  return new RegExp(`${DECLARATION_START}${escapePattern(name)}(?!${WORD_CHARACTER})${NOT_IN_A_LIST}`, 'u');
}

/** Matches a line that gives the name a value or a body: a key, an assignment, a method of an object. */
export function memberDeclaration(name: string): RegExp {
  const owner = String.raw`(?:^\s*|[{,]\s*|\b(?:this|self|cls|exports|prototype)\.)`;
  const value = String.raw`["']?\??\s*(?::(?!:)|=(?![=>])|\([^()]*\)[^;()]*\{\s*$)`;
  return new RegExp(`${owner}(?:async )?["']?${escapePattern(name)}${value}`, 'u');
}

function findLine(lines: readonly string[], pattern: RegExp, within?: LineRange): number | undefined {
  const end = Math.min(within?.endLine ?? Infinity, lines.length);
  for (let line = within?.line ?? 1; line <= end; line++) {
    if (pattern.test(lines[line - 1] ?? '')) return line;
  }
  return undefined;
}

function withoutComments(file: string, text: string): string {
  const isPython = /\.pyi?$/i.test(file);
  const hasSlashComments = /\.([cm]?[jt]sx?|go|java|cs|rs)$/i.test(file);
  if (/\.(md|mdx|markdown|txt|rst)$/i.test(file)) return text;
  const pattern = isPython ? PYTHON_COMMENTS : hasSlashComments ? SLASH_COMMENTS : LINE_COMMENTS;
  return text.replace(pattern, (token, comment: string | undefined) =>
    comment === undefined ? token : token.replace(/[^\n]+/g, ' '),
  );
}
