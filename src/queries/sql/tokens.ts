/** Splits SQL into tokens, so that a word inside a string or a comment is not taken for a name. */

export interface Token {
  kind: 'comment' | 'string' | 'name' | 'symbol';
  /** A string or comment without its marks, or a name in lower case and without quotes. */
  value: string;
  /** The offset of its first character. */
  start: number;
}

const TOKEN = new RegExp(
  [
    /--(?<lineComment>[^\n]*)/,
    /\/\*(?<blockComment>[^]*?)(?:\*\/|$)/,
    /'(?<string>[^']*(?:''[^']*)*)'?/,
    /(?<quotedName>"[^"]*"?|`[^`]*`?|\[[^\]]*\]?)/,
    /(?<name>[\p{L}_][\p{L}\p{N}_$]*)/u,
    /->>|->|<>|[!=<>]=|\|\||\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** It accepts any text: a string or comment that is never closed runs to the end. */
export function tokenize(sql: string): Token[] {
  return Array.from(sql.matchAll(TOKEN), ({ 0: text, groups = {}, index: start }): Token => {
    const comment = groups.lineComment ?? groups.blockComment;
    const name = groups.name ?? groups.quotedName?.slice(1, -1);
    if (comment !== undefined) return { kind: 'comment', value: comment, start };
    if (groups.string !== undefined)
      return { kind: 'string', value: groups.string.replaceAll("''", "'"), start };
    return name === undefined
      ? { kind: 'symbol', value: text, start }
      : { kind: 'name', value: name.toLowerCase(), start };
  });
}

export function tokensWithoutComments(sql: string): Token[] {
  return tokenize(sql).filter(({ kind }) => kind !== 'comment');
}

/** Whether a token is one of these keywords or symbols, and not a string that spells one. */
export function isOneOf(token: Token | undefined, ...values: string[]): boolean {
  return token !== undefined && token.kind !== 'string' && values.includes(token.value);
}
