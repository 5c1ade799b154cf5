/**
 * Ranked search: BM25F over flat postings. MiniSearch's radix tree finds prefixes and typos; its own ranking
 * builds an object for every match of every term, which is too slow for the budget at 10,000 elements.
 */
import SearchableMap from 'minisearch/SearchableMap';
import { append, at, memoize } from '../../base/collections';
import type { Annotation, Element } from '../types';
import { fold, isStopWord, termOf, termsOf, wordsOf } from './terms';

export interface Hit {
  element: Element;
  score: number;
}

interface Postings {
  documents: number[];
  /** The term's frequency in each document, weighted by field and by the field's length. */
  weights: number[];
}

/** The postings that one term of a phrasing may mean, and how far to trust each. */
type Readings = Map<Postings, number>;

const FIELDS: { boost: number; text: (element: Element, annotations: readonly Annotation[]) => string }[] = [
  { boost: 3, text: ({ name }) => name },
  { boost: 1.5, text: ({ description }) => description },
  { boost: 0.5, text: ({ id, type }) => `${id} ${type}` },
  { boost: 0.5, text: ({ inlineValues }) => inlineValues.map(({ value }) => value).join(' ') },
  { boost: 1, text: ({ sources }) => sources.map(({ file, symbol }) => `${file} ${symbol ?? ''}`).join(' ') },
  { boost: 0.75, text: (_, annotations) => annotations.map(annotationText).join(' ') },
];
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
const PREFIX_WEIGHT = 0.4;
const TYPO_WEIGHT = 0.6;
const MAX_FIELD_LENGTH = 100_000;
const MAX_QUERY_WORDS = 200;

export class SearchIndex {
  private readonly postings = new Map<string, Postings>();
  /** Stems and whole words, since a prefix or a typo need not have the stem of the word that it stands for. */
  private readonly vocabulary = new SearchableMap<Postings>();
  private readonly exact = new Map<string, number[]>();

  private readonly wordPostings = new Map<string, Postings[]>();
  /** The postings of each word of an element's name that is no stop word. */
  private readonly nameWords = memoize((document: number) => {
    const words = wordsOf(at(this.elements, document).name.slice(0, MAX_FIELD_LENGTH));
    return words.filter((word) => !isStopWord(word)).map((word) => this.postingsOf(word));
  });

  constructor(
    private readonly elements: readonly Element[],
    annotationsOf: (element: Element) => readonly Annotation[],
  ) {
    const annotations = elements.map(annotationsOf);
    const texts = FIELDS.map(({ text }) =>
      elements.map((element, document) =>
        text(element, at(annotations, document)).slice(0, MAX_FIELD_LENGTH),
      ),
    );
    const averages = texts.map((field) => {
      const filled = field.filter(Boolean);
      return filled.reduce((sum, text) => sum + text.length, 0) / filled.length;
    });
    elements.forEach((element, document) => {
      FIELDS.forEach(({ boost }, field) => {
        const text = at(at(texts, field), document);
        if (text === '') return;
        const weight = boost / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * text.length) / at(averages, field));
        for (const word of wordsOf(text)) {
          const lists = this.postingsOf(word);
          for (const { documents, weights } of lists) {
            const last = documents.length - 1;
            if (last >= 0 && documents[last] === document) weights[last] = at(weights, last) + weight;
            else {
              documents.push(document);
              weights.push(weight);
            }
          }
        }
      });
      const symbols = element.sources.flatMap(({ file, symbol }) => [
        symbol,
        file,
        file.slice(file.lastIndexOf('/') + 1),
      ]);
      for (const name of new Set([element.id, element.uuid, element.name, ...symbols])) {
        if (name) append(this.exact, name.toLowerCase(), document);
      }
    });
  }

  search(phrasings: readonly string[]): Hit[] {
    const totals = new Float64Array(this.elements.length);
    for (const phrasing of phrasings) {
      const scores = this.score(phrasing);
      // Scaled to its best match, a short phrasing counts as much as a long one.
      const best = maxOf(scores) || 1;
      for (let document = 0; document < scores.length; document++) {
        const scaled = (scores[document] ?? 0) / best;
        totals[document] = (totals[document] ?? 0) + scaled * scaled;
      }
    }
    const hits: Hit[] = [];
    totals.forEach((total, document) => {
      if (total > 0)
        hits.push({ element: at(this.elements, document), score: Math.sqrt(total / phrasings.length) });
    });
    return hits.sort((a, b) => b.score - a.score);
  }

  private postingsOf(word: string): Postings[] {
    let lists = this.wordPostings.get(word);
    if (!lists) {
      lists = this.addWord(word);
      this.wordPostings.set(word, lists);
    }
    return lists;
  }

  private addWord(word: string): Postings[] {
    const lists = termsOf(word).map((term) => {
      let list = this.postings.get(term);
      if (!list) {
        list = { documents: [], weights: [] };
        this.postings.set(term, list);
        if (!/^\d+$/.test(term)) this.vocabulary.set(term, list);
      }
      return list;
    });
    const whole = fold(word);
    if (lists[0] && !this.postings.has(whole)) this.vocabulary.set(whole, lists[0]);
    return lists;
  }

  private score(phrasing: string): Float64Array {
    const count = this.elements.length;
    const scores = new Float64Array(count);
    const best = new Float64Array(count);
    const termsMatched = new Uint16Array(count);
    const { typed, joined } = this.readings(phrasing);
    for (const readings of [...typed, ...joined]) {
      // One word counts once in a document, by its best reading.
      best.fill(0);
      const commonest = Math.max(
        0,
        ...[...readings].map(([list, trust]) => (trust === 1 ? list.documents.length : 0)),
      );
      for (const [{ documents, weights }, trust] of readings) {
        const frequency = Math.max(documents.length, commonest);
        const rarity = Math.log(1 + (count - frequency + 0.5) / (frequency + 0.5));
        documents.forEach((document, index) => {
          const score = (trust * rarity * at(weights, index)) / (SATURATION + at(weights, index));
          const gain = score - at(best, document);
          if (gain <= 0) return;
          if (gain === score) termsMatched[document] = (termsMatched[document] ?? 0) + 1;
          best[document] = score;
          scores[document] = at(scores, document) + gain;
        });
      }
    }
    const named = this.exact.get(phrasing.trim().toLowerCase()) ?? [];
    const top = Math.max(1, maxOf(scores));
    for (const document of named) scores[document] = at(scores, document) + 2 * top;
    const understood = typed.filter((readings) => readings.size > 0);
    if (understood.length < 2) return scores;
    for (let document = 0; document < count; document++) {
      if ((termsMatched[document] ?? 0) < understood.length) continue;
      scores[document] = at(scores, document) + top * this.nameMatch(document, understood);
    }
    return scores;
  }

  /** 1 if the terms spell an element's whole name, typos and all; less if the name has other words too; 0 if it lacks a term. */
  private nameMatch(document: number, terms: readonly Readings[]): number {
    const words = this.nameWords(document);
    const means = (readings: Readings, word: Postings[]) => word.some((list) => readings.has(list));
    if (!terms.every((readings) => words.some((word) => means(readings, word)))) return 0;
    const matched = words.filter((word) => terms.some((readings) => means(readings, word)));
    return matched.length / words.length;
  }

  /** The readings of each term as typed, and of each pair of words that the model writes as one. */
  private readings(phrasing: string): { typed: Readings[]; joined: Readings[] } {
    const all = wordsOf(phrasing).slice(0, MAX_QUERY_WORDS);
    const words = all.every(isStopWord) ? all : all.filter((word) => !isStopWord(word));
    const spellings = new Map<string, string>();
    for (const word of words)
      termsOf(word).forEach((term, index) =>
        spellings.set(term, index === 0 && term === termOf(word) ? fold(word) : term),
      );
    // "web socket" also means "websocket".
    const joined = all.slice(1).map((word, index) => termOf(at(all, index) + word));
    return {
      typed: [...spellings].map(([term, spelling]) => this.expand(term, spelling)),
      joined: [...new Set(joined)]
        .filter((term) => this.postings.has(term) && !spellings.has(term))
        .map((term) => this.expand(term, term)),
    };
  }

  private expand(term: string, spelling: string): Readings {
    const readings: Readings = new Map();
    const offer = (list: Postings, trust: number) =>
      readings.set(list, Math.max(trust, readings.get(list) ?? 0));
    const own = this.postings.get(term);
    if (own) offer(own, 1);
    if (spelling.length >= 3 || /[^\p{sc=Latin}\d]/u.test(spelling)) {
      for (const list of this.vocabulary.atPrefix(spelling).values()) offer(list, PREFIX_WEIGHT);
    }
    if (own || spelling.length < 4) return readings;
    for (const [list, distance] of this.vocabulary
      .fuzzyGet(spelling, spelling.length >= 8 ? 2 : 1)
      .values()) {
      offer(list, TYPO_WEIGHT / Math.max(1, distance));
    }
    for (let index = 1; index < spelling.length; index++) {
      const swapped =
        spelling.slice(0, index - 1) +
        spelling.charAt(index) +
        spelling.charAt(index - 1) +
        spelling.slice(index + 1);
      const list = this.vocabulary.get(swapped);
      if (list) offer(list, TYPO_WEIGHT);
    }
    return readings;
  }
}

function maxOf(scores: Float64Array): number {
  let max = 0;
  for (const score of scores) if (score > max) max = score;
  return max;
}

function annotationText({ content, tags, replies }: Annotation): string {
  return [content, ...tags, ...replies.map((reply) => reply.content)].join(' ');
}
