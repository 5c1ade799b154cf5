/** Reads a path as answers write it, and decides how firmly it claims that a file exists. */

export interface WrittenPath {
  path: string;
  line?: number;
  /** The highest line that it names. */
  lastLine?: number;
  symbol?: string;
}

/** If no such file exists, a `firm` claim is marked as missing, and a `possible` one is counted as not checked. */
export type Claim = 'firm' | 'possible';

export type PathPlace = 'prose' | 'code' | 'codeBlock' | 'linkTarget';

const LINES = /(?::L?(\d+(?:[,–-]L?\d+)*)(?::\d+(?:[–-]\d+)?)?|#L(\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?))$/;
const SYMBOL = /(?<=[^/\s]\.[A-Za-z]\w{0,9})(::?|#)([\p{L}_$][\p{L}\p{N}_$.:-]*)$/u;
const ANY_ENDING = /[^/\s]\.[A-Za-z][A-Za-z0-9]{0,9}$/;
/** After one word, these make a file's name and nothing else. */
const SOURCE_NAME =
  /^[^.]+(\.(test|spec|stories))?\.([cm]?tsx?|jsx|[cm]js|py|go|rs|rb|java|kt|cs|cpp|php|swift|vue|svelte)$/;
/** These may also end a product's name or a member, as in `Node.js` and `response.json`. */
const KNOWN_ENDING =
  /.\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|c|h|cpp|php|swift|vue|svelte|json|ya?ml|md|html?|s?css|xml|toml|txt|sql|sh|proto)$/;
/** A folder, or a module as an import names it. */
const SOURCE_FOLDER = /^(src|lib|tests?|packages|pkg|internal|cmd)(\/[\w-]+)+$/;
/** A pattern, an abbreviation, a command line or a placeholder. */
const NOT_ONE_PATH = /[*{<…]|\.\.\.|\s-|\.\w+[,:]?\s|^path\/to\//;
const MEDIA_TYPE = /^(text|application|image|audio|video)\/(vnd|prs|x)\./;

/** Reads `src/a.ts:12`, `src/a.ts#L12-L20` and `src/a.ts:parse`. */
export function parsePath(written: string): WrittenPath {
  const lines = LINES.exec(written);
  const rest = written.slice(0, lines?.index);
  const numbers = (lines?.[1] ?? lines?.[2])?.match(/(?<![C\d])\d+/g)?.map(Number);
  const symbol = SYMBOL.exec(rest);
  const path = rest.slice(0, symbol?.index);
  const isAnchor = symbol?.[1] === '#' && /\.(md|html?)$/.test(path);
  return {
    path,
    line: numbers?.[0],
    lastLine: numbers && Math.max(...numbers),
    symbol: isAnchor ? undefined : symbol?.[2],
  };
}

/** Whether the text is worth looking for on the disk. */
export function couldBePath({ path }: WrittenPath, place: PathPlace): boolean {
  const isLikeMakefile = place !== 'prose' && place !== 'codeBlock' && path.endsWith('file');
  return ANY_ENDING.test(path) || /\/|^\.\w/.test(path) || isLikeMakefile;
}

export function claimOf({ path: written, line, symbol }: WrittenPath, place: PathPlace): Claim | undefined {
  const path = written.replaceAll('\\', '/');
  if (NOT_ONE_PATH.test(path) || MEDIA_TYPE.test(path)) return undefined;
  if (place === 'code' && /^[\w.-]+(\/[\w.-]+)+\/$/.test(path)) return 'firm';
  if (place === 'code' && SOURCE_FOLDER.test(path)) return 'possible';
  if (!ANY_ENDING.test(path)) return undefined;
  if (place === 'linkTarget') return 'firm';

  const isBare = !/[/\s]/.test(path);
  const hasFolder = startsWithFolder(path, place);
  const hasPosition = line !== undefined || symbol !== undefined;
  if (hasPosition && !/\s/.test(path) && KNOWN_ENDING.test(path)) return 'firm';
  // A code block's paths are mostly imports, which are relative to a file that it does not name.
  if (place === 'codeBlock') return hasFolder && !path.startsWith('.') ? 'possible' : undefined;
  if (hasFolder || (!/\s/.test(path) && SOURCE_NAME.test(path))) return 'firm';
  return isBare && place === 'code' && KNOWN_ENDING.test(path) ? 'possible' : undefined;
}

/** The first folder tells a path from a host name, a product pair such as `React/Next.js`, or a command line. */
function startsWithFolder(path: string, place: PathPlace): boolean {
  if (/^([A-Za-z]:)?\/.*\/|^\.\.?\//.test(path)) return true;
  return (place === 'prose' ? /^\.?[\p{Ll}_][\p{L}\p{N}_-]*\//u : /^\.?[\p{L}\p{N}_-]+\//u).test(path);
}
