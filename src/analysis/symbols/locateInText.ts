/** Finds routes, phrases and words, which need no parser. */
import {
  escapePattern,
  keywordDeclaration,
  memberDeclaration,
  wholeWord,
  type SourceText,
} from './sourceText';
import { foundAsText, unverifiedAt, type LineRange, type SymbolLocation } from './symbolLocation';

/** A parameter of a route, as frameworks write it: `:id`, `{id}`, `${id}`, `<int:id>`, `[id]`. */
const ROUTE_PARAMETER = String.raw`(?::\w+\??|\$?\{[^{}/]+\}|<[^<>/]+>|\[[^[\]/]+\])`;
const IS_ROUTE_PARAMETER = new RegExp(`^${ROUTE_PARAMETER}$`);
/** The methods that a route must be given one by one. Frameworks answer HEAD and OPTIONS by themselves. */
export const ROUTE_METHODS = ['get', 'post', 'put', 'patch', 'delete'];
const ANY_ROUTE = /(["'`]|^\s*)\/[\w{:<]/;

export function locatePhrase(source: SourceText, phrase: string): SymbolLocation {
  const line = source.find(wholeWord(phrase));
  if (line !== undefined) return foundAsText(line);
  return {
    outcome: 'unverified',
    reason: 'It reads as prose, and the file does not have those exact words.',
  };
}

/** Matches the route whole, and never as the start or the end of a longer one. */
export function routePattern(route: string): RegExp {
  const noParameter = route.endsWith('/') ? `(?!${ROUTE_PARAMETER})` : '';
  return new RegExp(String.raw`(?<![\w./-])${segmentsPattern(route)}(?![\w/-]|\.\w)${noParameter}`);
}

export function locateRoute(source: SourceText, route: string, method: string | undefined): SymbolLocation {
  const { source: pattern } = routePattern(route);
  const otherMethods = ROUTE_METHODS.filter((each) => each !== method);
  const notOtherMethod = ROUTE_METHODS.includes(method ?? '') ? `(?<!${methodCall(otherMethods)})` : '';
  const withMethod =
    method === undefined
      ? []
      : [methodCall([method]) + pattern, `^(?=.*${spellingsOf([method])}).*${notOtherMethod}${pattern}`];
  for (const candidate of [...withMethod, notOtherMethod + pattern]) {
    const line = source.findInCode(new RegExp(candidate));
    if (line !== undefined) return foundAsText(line, source.blockAt(line).endLine);
  }

  const segments = route.split('/').filter(Boolean);
  const endings = segments.map((_, start) => segmentsPattern(segments.slice(start).join('/')));
  const endingLine = source.findInCode(
    new RegExp(`(["'\`])${notOtherMethod}(?:/?(?:${endings.join('|')})/?|/)\\1\\s*[,)]`),
  );
  if (endingLine !== undefined)
    return unverifiedAt(endingLine, `The route may be put together from a prefix and line ${endingLine}.`);
  const otherLine = source.findInCode(new RegExp(pattern));
  if (method !== undefined && otherLine !== undefined) return withoutMethod(source, method, otherLine);
  if (source.findInCode(ANY_ROUTE) === undefined)
    return {
      outcome: 'unverified',
      reason: 'The file spells out no routes, so this one may be set elsewhere.',
    };
  return { outcome: 'gone', reason: 'The file has other routes, but not this one.' };
}

/** The route is at `line`, under another method. A call or annotation with no path may still give it this one. */
function withoutMethod(source: SourceText, method: string, line: number): SymbolLocation {
  const name = spellingsOf([method]);
  const withoutPath = source.findInCode(
    new RegExp(`@${name}(?:Mapping)?\\b(?!\\(["'])|\\)\\.${name}\\(|\\.${name}\\((?:$|""|'')`),
  );
  if (withoutPath !== undefined)
    return unverifiedAt(
      withoutPath,
      `Line ${line} has the route under another method, and line ${withoutPath} may add this one.`,
    );
  return { outcome: 'gone', reason: `Line ${line} has the route, but not for ${method.toUpperCase()}.` };
}

/** Matches what comes just before a route that is given one method: `.get('`, `@GetMapping("` or `"GET `. */
function methodCall(methods: readonly string[]): string {
  const names = spellingsOf(methods);
  return String.raw`(?:(?:[.@]|Http|Map)${names}(?:Mapping)?\(\s*["'\x60]|["'\x60]${names} )`;
}

function spellingsOf(methods: readonly string[]): string {
  const spellings = methods.flatMap((name) => [
    name,
    name.toUpperCase(),
    name.charAt(0).toUpperCase() + name.slice(1),
  ]);
  return `(?:${spellings.join('|')})`;
}

export function locateWord(source: SourceText, word: string): SymbolLocation {
  const range = rangeOfWord(source, word);
  if (range) return foundAsText(range.line, range.endLine);
  // A component in a file of its own, such as Button.vue, has no other name than the file's.
  if (word === source.stem) return foundAsText(1, source.lines().length);
  const pieces = word.split(/[_-]+|(?<=\p{Ll})(?=\p{Lu})/u).map(escapePattern);
  const line = source.find(new RegExp(`(?<![\\w-])${pieces.join('[ _-]?')}(?![\\w-])`, 'iu'));
  if (line !== undefined) return unverifiedAt(line, `Line ${line} has it in another spelling.`);
  return { outcome: 'gone', reason: 'The file does not have that word.' };
}

/** For a language with no parser: each part is looked for from the one before it onwards. */
export function locateDottedName(source: SourceText, parts: readonly string[]): SymbolLocation {
  const whole = locateWord(source, parts.join('.'));
  if (whole.outcome !== 'gone' || parts.length === 1) return whole;
  const folders = source.file.split(/[\\/.]/);
  const found: string[] = [];
  let range: LineRange | undefined;
  for (const part of parts) {
    const next = rangeOfWord(source, part, { line: range?.line ?? 1, endLine: Infinity });
    if (!next && !range && folders.includes(part)) continue;
    if (!next && !range) return whole;
    if (!next && range) {
      const reason = `Only ${found.join('.')} is there, without ${part}.`;
      const isGone = found.length === 1 && source.find(wholeWord(part)) === undefined;
      return { outcome: 'partial', ...range, found: found.join('.'), isGone, reason };
    }
    found.push(part);
    range = next;
  }
  return foundAsText(range?.line ?? 1, range?.endLine ?? source.lines().length);
}

/** A declaration beats a use, and a use beats a comment. */
function rangeOfWord(source: SourceText, word: string, within?: LineRange): LineRange | undefined {
  const declaration =
    source.findInCode(keywordDeclaration(word), within) ?? source.findInCode(memberDeclaration(word), within);
  if (declaration !== undefined) return source.blockAt(declaration);
  const line = source.find(wholeWord(word), within);
  return line === undefined ? undefined : { line, endLine: line };
}

function segmentsPattern(route: string): string {
  return route
    .split('/')
    .map((segment) => (IS_ROUTE_PARAMETER.test(segment) ? ROUTE_PARAMETER : escapePattern(segment)))
    .join('/');
}
