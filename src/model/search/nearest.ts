/** Suggests elements for text that names none. */
import { likeness } from '../../base/nearestNames';
import type { Element } from '../types';

const MIN_LIKENESS = 0.4;
const MAX_TEXT_LENGTH = 200;

export function nearest(elements: readonly Element[], text: string, limit: number): Element[] {
  const wanted = text.toLowerCase().slice(0, MAX_TEXT_LENGTH);
  const likeId = likeness(wanted);
  const likeSlug = likeness(slugOf(wanted));
  return elements
    .map((element) => {
      const id = element.id.toLowerCase();
      // Most ids share a long prefix, so the slug or name decides, and the whole id only breaks ties.
      const own = Math.max(likeSlug(slugOf(id)), likeSlug(element.name.toLowerCase()));
      return { element, score: own < MIN_LIKENESS ? 0 : own + likeId(id) / 4 };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ element }) => element);
}

function slugOf(id: string): string {
  return id.replace(/^[^.\s]+\.[^.\s]+\.(?=.)/, '');
}
