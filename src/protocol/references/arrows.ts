/** Finds the arrows of a line, and the names that could stand at their ends. */
import type { Name } from './names';
import type { Range } from './textRuns';

export interface WrittenArrow extends Range {
  /** Undefined for a bare arrow, such as `→`. */
  predicate?: string;
  pointsLeft: boolean;
  /** A word in a table's cell between two ids, which may be a predicate or something else, such as a type. */
  isCell?: boolean;
}

export interface ArrowEnds {
  /** The candidates for each end, likeliest first. */
  left: Name[];
  right: Name[];
  /** The names of a list that goes on from the right end to the end of the sentence. */
  furtherRight: Name[];
  /** The names of a list that runs from the start of the sentence up to the left end. */
  furtherLeft: Name[];
  /** Nothing stands before the arrow on its line, so its left end is the subject of an earlier line. */
  opensLine: boolean;
}

const PREDICATE =
  /[ [:("]{0,2}(\p{L}(?:[\p{L}\p{N}_.]|[ -](?=\p{L})){0,79})(?: \([\p{L} ]{1,30}\))?[ \])"]{0,2}/u.source;
const SHAFT = '(?:-{2,3}|[—–─]{1,3})';
const HEAD = '(?:[-—–─]{1,3}[>→▶►]|→)';
const ARROW = new RegExp(
  [
    `(?:<|←)(?:${SHAFT}|-)${PREDICATE}(?:${SHAFT}|-)(?![>-])`,
    `(?<!<!-?)(?:${SHAFT}|(?<=\\s)-(?! ))${PREDICATE}${HEAD}`,
    `(?:-->|-\\.->|==>|→) ?\\|${PREDICATE}\\|`,
    `(?:->|→) (\\p{L}[\\p{L}_-]{1,40}) (?:->|→)`,
    `-\\. ?(\\p{L}[\\p{L}_-]{0,40}) ?\\.->`,
    `(?<=\\.[\\w-]+\\.[\\w-]+\\)? \\| )(\\p{Ll}[\\p{Ll}_-]{1,40})(?= \\| [^|]{0,160}\\w\\.[\\w-]+\\.\\w)`,
    '(?<![-<])(?:-{1,2}>|={1,2}>|[→⟶⇒⟹➜➔←⟵↔⟷])',
  ].join('|'),
  'gu',
);

const MAX_GAP_LENGTH = 160;
/** An element's name beside its id: in brackets or quotes, or as capitalised words. */
const LABEL = /\([^()]*\)|\[[^[\]]*\]|"[^"]*"|“[^”]*”|[—–:-]? ?(?:\p{Lu}[\p{L}\p{N}]* ){1,6}/u.source;
/** What may stand between an id and the arrow after it. */
const LEFT_GAP = new RegExp(`^[\\s)\\]|:"]*(?:(?:${LABEL})[\\s)|:]*){0,2}$`, 'u');
/** Before a bare arrow, a few words may stand for a predicate in a notation that is not read. */
const BARE_LEFT_GAP = /^[^,;]{0,40}$/;
const LINE_OPENING = /^[\s|│├└─*•-]*$/;
const BARE_LINE_OPENING = /^[\s|│├└─*•-]*(?:\p{L}[\p{L}-]* ){0,2}$/u;
/** What may stand between an arrow and the id after it: nothing, or a name that introduces the id. */
const RIGHT_GAP =
  /^[\s|:]*(?:(?:the|an?) )?(?:[^,;()|\n]*[([:—–][ "]?|[^,;()|\n]* - |(?:\p{Lu}[\p{L}\p{N}]* ){1,6}(?:\| )?|(?:\p{Lu}[\p{L}\p{N}]*,? ){1,6}\()?$/u;
const LIST_SEPARATOR = /^\)?(?: \([^()]*\))?(?:, and |, | and | \/ )/;
const LIST_START = /(?:^|[.:] )[\s|*•-]*(?:[Bb]oth )?$/;
const LIST_END = /^\)?(?: \([^()]*\))?(?:[.:](?:\s|$)|[\s|]*$)/;

export function arrowsIn(line: string, offset: number): WrittenArrow[] {
  if (!/[>|→⟶⇒⟹➜➔▶►←⟵↔⟷]|<[-—–─]/.test(line)) return [];
  return [...line.matchAll(ARROW)].map((match) => ({
    start: offset + match.index,
    end: offset + match.index + match[0].length,
    predicate: (match[1] ?? match[2] ?? match[3] ?? match[4] ?? match[5] ?? match[6])?.replaceAll(' ', '-'),
    pointsLeft: match[1] !== undefined,
    ...(match[6] !== undefined && { isCell: true }),
  }));
}

/** `bounds` is the stretch of `text` between the arrows, or the ends of the line, on either side of this one. */
export function endsOfArrow(arrow: WrittenArrow, bounds: Range, text: string, names: Name[]): ArrowEnds {
  const fits = (name: Name, gap: string, pattern: RegExp) =>
    name.isPlainWord
      ? gap.trim() === ''
      : gap.length <= MAX_GAP_LENGTH && pattern.test(gap) && !/\. /.test(gap);
  const before = names.filter(({ start, end }) => start >= bounds.start && end <= arrow.start);
  const after = names.filter(({ start, end }) => start >= arrow.end && end <= bounds.end);
  const isBare = arrow.predicate === undefined;
  const leftGaps = isBare ? [LEFT_GAP, BARE_LEFT_GAP] : [LEFT_GAP];
  const left = before
    .filter((name) => leftGaps.some((gap) => fits(name, text.slice(name.end, arrow.start), gap)))
    .reverse();
  const right = after.filter((name) => fits(name, text.slice(arrow.end, name.start), RIGHT_GAP));
  const plainWordsLast = (a: Name, b: Name) => Number(a.isPlainWord) - Number(b.isPlainWord);
  return {
    left: left.sort(plainWordsLast),
    right: right.sort(plainWordsLast),
    furtherRight: listAfter(right[0], after, text),
    furtherLeft: listBefore(left[0], before, text, bounds.start),
    opensLine: (isBare ? BARE_LINE_OPENING : LINE_OPENING).test(text.slice(bounds.start, arrow.start)),
  };
}

function listAfter(first: Name | undefined, names: Name[], text: string): Name[] {
  if (!first) return [];
  const list: Name[] = [];
  let { end } = first;
  for (const name of names.filter(({ start, isPlainWord }) => start >= first.end && !isPlainWord)) {
    const gap = text.slice(end, name.start);
    const separator = LIST_SEPARATOR.exec(gap);
    if (!separator || !RIGHT_GAP.test(gap.slice(separator[0].length))) break;
    list.push(name);
    end = name.end;
  }
  const [restOfLine = ''] = text.slice(end, end + MAX_GAP_LENGTH).split('\n');
  return LIST_END.test(restOfLine) ? list : [];
}

function listBefore(last: Name | undefined, names: Name[], text: string, lineStart: number): Name[] {
  if (!last) return [];
  const list: Name[] = [];
  let { start } = last;
  for (const name of names.filter(({ end, isPlainWord }) => end <= last.start && !isPlainWord).reverse()) {
    const gap = text.slice(name.end, start);
    if (LIST_SEPARATOR.exec(gap)?.[0] !== gap) break;
    list.unshift(name);
    start = name.start;
  }
  const startsSentence =
    lineStart === 0 || text[lineStart - 1] === '\n' || /[.:] /.test(text.slice(lineStart, start));
  return startsSentence && LIST_START.test(text.slice(lineStart, start)) ? list : [];
}
