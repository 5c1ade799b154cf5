/** Finds what could be a reference in a run of text. The host checks these, and the page draws the same ones. */
import type { Reference } from '../transcript';
import { arrowsIn, endsOfArrow, type WrittenArrow, type ArrowEnds } from './arrows';
import { namesInCode, namesInWords, withLineAfter, type Name } from './names';
import type { Range, TextRun } from './textRuns';

export interface ArrowMention extends WrittenArrow, ArrowEnds {
  /** For an arrow that opens its line, the names in the text that introduces it, likeliest first. */
  subjects: Name[];
  /** The arrow with a little of the text around it. */
  excerpt: string;
}

export interface LineMentions extends Range {
  names: Name[];
  arrows: ArrowMention[];
}

export interface Relation {
  from: string;
  predicate: string;
  to: string;
}

/** Returns the checked reference that is written as this text, if there is one. */
export type ReferenceLookup = (text: string) => Reference | undefined;

/** A longer line is read in parts, so that no one step takes long. */
const MAX_LINE_LENGTH = 4000;
const MAX_SUBJECTS = 3;
const EXCERPT_MARGIN = 60;

export function* mentionsIn(run: TextRun): Generator<LineMentions> {
  let subjects: Name[] | undefined;
  let previousTargets: Name[] = [];
  for (const line of scanLines(run)) {
    const arrows = line.arrows.map((arrow, index): ArrowMention => {
      const start = line.arrows[index - 1]?.end ?? line.start;
      const end = line.arrows[index + 1]?.start ?? line.end;
      const ends = endsOfArrow(arrow, { start, end }, run.text, line.names);
      const excerpt = run.text
        .slice(Math.max(start, arrow.start - EXCERPT_MARGIN), Math.min(end, arrow.end + EXCERPT_MARGIN))
        .trim();
      if (index > 0 || !ends.opensLine) return { ...arrow, ...ends, excerpt, subjects: [] };
      subjects ??= subjectsIn(run.parent);
      return { ...arrow, ...ends, excerpt, subjects: [...subjects, ...previousTargets] };
    });
    // Lines that each open with an arrow may all start from one subject, or form a chain.
    const continues = arrows[0]?.opensLine === true;
    previousTargets = continues ? (arrows.at(-1)?.right ?? []) : [];
    if (!continues) subjects = candidateSubjects(line.names);
    yield { ...line, arrows };
  }
}

/** The element that a name was found to be, or was meant to be. */
export function elementFor(name: Name, lookup: ReferenceLookup): Reference | undefined {
  const readings = name.ids.map(lookup).filter((reference) => reference?.kind === 'element');
  return readings.find(({ found }) => found) ?? (name.isPartial ? undefined : readings.at(-1));
}

export function fileFor(name: Name, lookup: ReferenceLookup): Reference | undefined {
  return name.paths.map(lookup).find((reference) => reference?.kind === 'file');
}

/** The ids at the two ends of an arrow, as they stand on the page. Several on the left are alternatives. */
export function elementsAt(
  arrow: ArrowMention,
  lookup: ReferenceLookup,
): { left: string[]; right: string[] } {
  const idsOf = (names: Name[]) => names.flatMap((name) => elementFor(name, lookup)?.text ?? []);
  const [left] = idsOf(arrow.left);
  const [right] = idsOf(arrow.right);
  return {
    left: left === undefined ? [...new Set(idsOf(arrow.subjects))].slice(0, MAX_SUBJECTS) : [left],
    right: right === undefined ? [] : [right, ...idsOf(arrow.furtherRight)],
  };
}

/** Each relation that an arrow states, as the list of the ways to read it. It is empty if an end is unknown. */
export function relationsOf(arrow: ArrowMention, lookup: ReferenceLookup): Relation[][] {
  const { predicate, pointsLeft } = arrow;
  const { left, right } = elementsAt(arrow, lookup);
  if (predicate === undefined || left.length === 0) return [];
  const listed = arrow.furtherLeft.flatMap((name) => elementFor(name, lookup)?.text ?? []);
  const relation = (near: string, far: string): Relation =>
    pointsLeft ? { from: far, predicate, to: near } : { from: near, predicate, to: far };
  return right.flatMap((far) => [
    ...listed.map((near) => [relation(near, far)]),
    left.map((near) => relation(near, far)),
  ]);
}

/** The `text` of a relation's reference. */
export function relationText({ from, predicate, to }: Relation): string {
  return `${from} --${predicate}--> ${to}`;
}

function subjectsIn(run: TextRun | undefined): Name[] {
  if (!run || run.text.length > MAX_LINE_LENGTH) return [];
  return candidateSubjects([...scanLines(run)].flatMap(({ names }) => names));
}

function candidateSubjects(names: Name[]): Name[] {
  return names.filter(({ isPlainWord }) => !isPlainWord).reverse();
}

function* scanLines({
  text,
  code,
  isCodeBlock,
}: TextRun): Generator<Range & { names: Name[]; arrows: WrittenArrow[] }> {
  const place = isCodeBlock ? 'codeBlock' : 'prose';
  let nextCode = 0;
  for (const { start, end } of lineRanges(text)) {
    const arrows = arrowsIn(text.slice(start, end), start);
    const line = withoutArrows(text, { start, end }, arrows);
    const slice = (from: number, to: number) => line.slice(from - start, to - start);
    const names: Name[] = [];
    let done = start;
    let span = code[nextCode];
    while (span && span.end <= end) {
      const spanStart = Math.max(span.start, start);
      names.push(...namesInWords(slice(done, spanStart), done, place, arrows.length > 0));
      names.push(...namesInCode(slice(spanStart, span.end), spanStart));
      done = span.end;
      nextCode++;
      span = code[nextCode];
    }
    names.push(...namesInWords(slice(done, end), done, place, arrows.length > 0));
    yield { start, end, names: names.map((name) => withLineAfter(name, text)), arrows };
  }
}

function* lineRanges(text: string): Generator<Range> {
  let start = 0;
  while (start < text.length) {
    const ahead = text.slice(start, start + MAX_LINE_LENGTH);
    const lastSpace = ahead.length === MAX_LINE_LENGTH ? ahead.lastIndexOf(' ') : -1;
    const end = start + (ahead.indexOf('\n') + 1 || lastSpace + 1 || ahead.length);
    yield { start, end };
    start = end;
  }
}

/** Blanks each arrow, so that it parts the names around it and every offset holds. */
function withoutArrows(text: string, line: Range, arrows: WrittenArrow[]): string {
  let blanked = '';
  let done = line.start;
  for (const { start, end } of arrows) {
    blanked += text.slice(done, start) + ' '.repeat(end - start);
    done = end;
  }
  return blanked + text.slice(done, line.end);
}
