/** Suggests what a mistyped name meant. */

const MIN_LIKENESS = 0.4;
const MAX_COMPARED_LENGTH = 200;

/** The distinct names that are most like `text`, best first. */
export function nearestNames(text: string, names: Iterable<string>, limit = 5): string[] {
  const wanted = text.toLowerCase();
  const likenessTo = likeness(wanted);
  const score = (name: string) => {
    const isPart =
      Math.min(name.length, wanted.length) >= 3 && (name.includes(wanted) || wanted.includes(name));
    return Math.max(likenessTo(name), isPart ? MIN_LIKENESS : 0);
  };
  return [...new Set(names)]
    .map((name) => ({ name, score: score(name.toLowerCase()) }))
    .filter((each) => each.score >= MIN_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ name }) => name);
}

/** Dice's coefficient over letter pairs, with the start of a word as a letter. */
export function likeness(text: string): (other: string) => number {
  const wanted = pairs(text);
  return (other) => {
    const own = pairs(other);
    let shared = 0;
    for (const pair of own) if (wanted.has(pair)) shared++;
    return (2 * shared) / (wanted.size + own.size || 1);
  };
}

function pairs(text: string): Set<number> {
  const found = new Set<number>();
  for (let index = 0, previous = 0; index < Math.min(text.length, MAX_COMPARED_LENGTH); index++) {
    const unit = text.charCodeAt(index);
    const code = unit < 48 || unit === 95 ? 0 : unit;
    found.add((previous << 14) ^ code);
    previous = code;
  }
  return found;
}
