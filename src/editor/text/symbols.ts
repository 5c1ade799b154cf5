/** Finds where a symbol is declared, in any language and without waiting for a language server. */

const KEYWORDS =
  `class interface function def func fn fun type enum struct trait record object module namespace
  const let var val static message service rpc table view index exists`.split(/\s+/);
const NOT_CODE = /^\s*(\/\/|\/?\*|#\s|--\s|(import|from|using|use)\s)/;

/** The line, from 0, that declares `symbol` or else first uses it. `Class.method` is looked for after `Class`. */
export function findSymbol(lines: readonly string[], symbol: string): number | undefined {
  const whole = symbol.replace(/\(.*$/, '').trim();
  if (whole === '') return undefined;
  const parts = whole.split(/\.|::|#/).filter(Boolean);
  if (parts.length > 1) {
    const member = parts.reduce<number | undefined>((from, part) => findName(lines, part, from ?? 0), 0);
    return member ?? findName(lines, whole, 0);
  }
  return findName(lines, whole, 0);
}

function findName(lines: readonly string[], name: string, from: number): number | undefined {
  const word = `(?<![\\p{L}\\p{N}_$])${name.replace(/[$()*+.?[\\\]^{|}/]/g, '\\$&')}(?![\\p{L}\\p{N}_$])`;
  const shapes = [
    // After a declaring keyword, and perhaps a Go receiver.
    `\\b(${KEYWORDS.join('|')}|${KEYWORDS.join('|').toUpperCase()})\\*? +(\\([^)]*\\) *)?["\`]?${word}`,
    // A method, after its modifiers and result type.
    `^(?!\\s*(return|await|new|throw|else)\\b)[\\w\\s<>[\\],?*]*${word} *(<[^>]*>)?\\((?!.*;\\s*$)`,
    // A key or an assignment.
    `^\\s*["']?${word}["']? *[:=]`,
    word,
  ];
  const candidates = lines.flatMap((text, line) =>
    line >= from && text.length < 1000 && text.includes(name) && !NOT_CODE.test(text) ? { text, line } : [],
  );
  for (const shape of shapes.map((source) => new RegExp(source, 'u'))) {
    const found = candidates.find(({ text }) => shape.test(text));
    if (found) return found.line;
  }
  return undefined;
}
