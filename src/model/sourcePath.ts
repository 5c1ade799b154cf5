/** The spellings of a source path: line numbers, symbols and patterns. */

/** `:12`, `:12:5`, `:12-20`, `#L10`, `#L10C2-L12C5` and `(12,5)`. */
const POSITION =
  /(:L?\d+([:.]\d+)?(-L?\d+([:.]\d+)?)?|#L\d+(C\d+)?(-L?\d+(C\d+)?)?|(?<=\.\w+) ?\(\d+(, ?\d+)?\))$/;
/** `cart.ts:Cart`, `cart.ts#Cart`, `cart.py::Cart::total` and `cart.ts (Cart)`. */
const WITH_SYMBOL =
  /^([^#]*?\.[a-z]\w*)(?:(?:::?|#) ?([\p{L}_$][\p{L}\p{N}_$.:#-]*)(?:\(\))?| \(([\p{L}_$][\p{L}\p{N}_$.]*)\))$/iu;
const MAX_PATH_LENGTH = 1000;
/** More wildcards than this in one name could make matching take very long. */
const MAX_WILDCARDS = 4;
const MAX_ALTERNATIVES = 64;

/** Parts a symbol from the path that it follows. A line number stays with the path. */
export function splitSourceSpelling(written: string): { file: string; symbol?: string } {
  if (
    written.length > MAX_PATH_LENGTH ||
    !/[:#(]/.test(written) ||
    isUrl(written) ||
    POSITION.test(written)
  ) {
    return { file: written };
  }
  const [, file, marked, bracketed] = WITH_SYMBOL.exec(written) ?? [];
  const symbol = marked ?? bracketed;
  return file === undefined || symbol === undefined
    ? { file: written }
    : { file, symbol: symbol.replace(/::?|#/g, '.') };
}

/** Forward slashes, composed letters, and no `./`, final slash, line number or symbol. The root itself is empty. */
export function normalizeSourcePath(path: string): string {
  const composed = path.normalize();
  const bare =
    composed.length > MAX_PATH_LENGTH ? composed : splitSourceSpelling(composed.replace(POSITION, '')).file;
  const parts: string[] = [];
  for (const part of bare.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function isUrl(written: string): boolean {
  return written.includes('://');
}

/** Whether a path has `*`, `**` or `{a,b}`. Square brackets are literal, since routers put them in file names. */
export function isSourcePattern(written: string): boolean {
  return !isUrl(written) && (written.includes('*') || /\{[^{},]*,[^{}]*\}/.test(written));
}

/** A pattern, tested a name at a time so that a walk of the disk can pass over folders that cannot match. */
export class SourcePattern {
  /** For each way to choose from the braces, a matcher for each name. */
  private readonly alternatives: (string | RegExp)[][];

  /** Takes a normalised path. */
  constructor(pattern: string) {
    this.alternatives = expandBraces(pattern).map((choice) => choice.split('/').flatMap(matchersOf));
  }

  matches(path: string): boolean {
    return this.alternatives.some((matchers) => positionsAfter(matchers, path).has(matchers.length));
  }

  /** Whether anything inside a folder could match. The root is empty. */
  mayMatchInside(folder: string): boolean {
    return this.alternatives.some((matchers) =>
      [...positionsAfter(matchers, folder)].some((position) => position < matchers.length),
    );
  }

  /** Whether the pattern spells this name out, as it must to reach into a hidden or generated folder. */
  spellsOut(name: string): boolean {
    return this.alternatives.some((matchers) => matchers.includes(name));
  }
}

/** How far along `matchers` the names of a path can get. */
function positionsAfter(matchers: readonly (string | RegExp)[], path: string): Set<number> {
  const withSkips = (positions: Set<number>) => {
    for (const position of positions) if (matchers[position] === '**') positions.add(position + 1);
    return positions;
  };
  let positions = withSkips(new Set([0]));
  for (const name of path === '' ? [] : path.split('/')) {
    const next = new Set<number>();
    for (const position of positions) {
      const matcher = matchers[position];
      if (matcher === '**') next.add(position);
      else if (typeof matcher === 'string' ? matcher === name : matcher?.test(name)) next.add(position + 1);
    }
    if (next.size === 0) return next;
    positions = withSkips(next);
  }
  return positions;
}

function matchersOf(name: string): (string | RegExp)[] {
  if (name === '**' || !name.includes('*')) return [name];
  const pieces = name.split(/\*+/);
  if (pieces.length > MAX_WILDCARDS + 1) return [name];
  const escaped = pieces.map((piece) => piece.replace(/[\\^$.+()[\]{}|?]/g, '\\$&'));
  const matcher = new RegExp(`^${escaped.join('.*')}$`);
  // People write `src/**.ts` for `src/**/*.ts`.
  return name.startsWith('**') ? ['**', matcher] : [matcher];
}

function expandBraces(pattern: string): string[] {
  const pending = [pattern];
  const expanded: string[] = [];
  for (let next = pending.shift(); next !== undefined; next = pending.shift()) {
    const braces = /\{([^{},]*,[^{}]*)\}/.exec(next);
    if (!braces || pending.length + expanded.length > MAX_ALTERNATIVES) {
      expanded.push(next);
      continue;
    }
    const before = next.slice(0, braces.index);
    const after = next.slice(braces.index + braces[0].length);
    for (const choice of (braces[1] ?? '').split(',')) pending.push(before + choice.trim() + after);
  }
  return expanded;
}
