/** Measures text as the picture draws it. */
import { shorten, type Measure, type TextStyle } from './text';

/** The same sizes as in picture.css. */
const FONTS: Record<TextStyle, string> = {
  title: '600 13px',
  name: '13px',
  label: '11px',
  badge: '600 11px',
};

const context = new OffscreenCanvas(1, 1).getContext('2d');
const family = getComputedStyle(document.body).fontFamily;

export const measure: Measure = (text, style) => {
  if (!context) return text.length * 7;
  context.font = `${FONTS[style]} ${family}`;
  return context.measureText(text).width;
};

export function shortenToFit(text: string, width: number, style: TextStyle): string {
  return shorten(text, width, (part) => measure(part, style));
}
