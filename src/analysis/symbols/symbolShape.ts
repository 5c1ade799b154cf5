/** Tells what kind of thing a model's `symbol` names, from how it is written. */

export type SymbolShape =
  | { kind: 'name'; parts: string[] }
  | { kind: 'route'; route: string; method: string | undefined }
  /** Text without spaces that no language would take for a name, such as `@scope/package`. */
  | { kind: 'word' }
  | { kind: 'phrase' };

const ROUTE = /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY|WS)\s+)?(\/\S*)$/i;
const NAME_PART = /^#?[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u;
const LEADING_KEYWORDS =
  /^(?:(?:export|default|async|public|static|pub)\s+)*(?:class|interface|function|def|func|fn|enum|struct|const)\s+/;

export function shapeOf(symbol: string): SymbolShape {
  const [, method, route] = ROUTE.exec(symbol) ?? [];
  if (route !== undefined) return { kind: 'route', route, method: method?.toLowerCase() };
  const parts = withoutDecoration(symbol)
    .split(/\.prototype\.|\.|::?|->|(?<=[^.])#/)
    .filter(Boolean);
  if (parts.length > 0 && parts.every((part) => NAME_PART.test(part))) return { kind: 'name', parts };
  return { kind: /\s/.test(symbol) ? 'phrase' : 'word' };
}

/** `def run(self)`, `(*Server).Start`, `Cache<T>` and `<Button />` lose all but their names. */
function withoutDecoration(symbol: string): string {
  return symbol
    .replace(/^`(.*)`$/, '$1')
    .replace(LEADING_KEYWORDS, '')
    .replace(/^\((?:\w+ )?\*?(\w+)\)[. ]/, '$1.')
    .replace(/(?<=\w)[.#]<init>/, '')
    .replace(/^<(\w+) ?\/?>$/, '$1')
    .replace(/(?<=\w)(<[^<>]*>|\([^()]*\))/g, '');
}
