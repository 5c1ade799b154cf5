/** Turns text into the terms that the index holds. */
import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a about an and any are as at be been but by can could did do does for from had has have how i if in into is it
  its me my of on or our should so that the their them then there these they this to us was we were what when
  where which while who why will with would you your`.split(/\s+/),
);
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const CASE_CHANGE = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Scripts written without spaces, which are indexed as overlapping pairs of letters. */
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+)/u;
/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ł: 'l',
  þ: 'th',
  ı: 'i',
  ħ: 'h',
  ς: 'σ',
};
const MAX_WORD_LENGTH = 80;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

/** A word's own term, then those of its CamelCase parts. */
export function termsOf(word: string): string[] {
  if (/^\d+$/.test(word)) return [word];
  if (UNSPACED.test(word)) {
    return word
      .normalize()
      .split(UNSPACED)
      .flatMap((run, index) => (index % 2 ? letterPairs(run) : run ? termsOf(run) : []));
  }
  const parts = word.slice(0, MAX_WORD_LENGTH).split(CASE_CHANGE);
  return (parts.length > 1 ? [word, ...parts] : parts).map(termOf);
}

export function termOf(word: string): string {
  return stemmer(fold(word));
}

/** Lower case, without accents. */
export function fold(word: string): string {
  if (/^\w*$/.test(word)) return word.slice(0, MAX_WORD_LENGTH).toLowerCase();
  return word
    .slice(0, MAX_WORD_LENGTH)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[ßæœøđðłþıħς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function letterPairs(run: string): string[] {
  const letters = Array.from(run);
  return letters.map((letter, index) => letter + (letters[index + 1] ?? ''));
}
