/** Syntax colours, loaded with the first code block that names a language. */
import hljs from 'highlight.js/lib/common';
import { h, type ComponentChildren } from 'preact';

/** Past this, colouring each chunk of a streaming block would make the page lag. */
const MAX_HIGHLIGHTED_LENGTH = 30_000;

/** `draw` is called with each run of the code's text, in order. */
export function highlight(
  code: string,
  language: string,
  draw: (text: string) => ComponentChildren,
): ComponentChildren {
  if (code.length > MAX_HIGHLIGHTED_LENGTH || !hljs.getLanguage(language)) return undefined;
  // The markup is parsed inertly, and only its class names and text are kept.
  const template = document.createElement('template');
  template.innerHTML = hljs.highlight(code, { language }).value;
  const copy = (node: Node): ComponentChildren =>
    node instanceof Element
      ? h('span', { class: node.className }, [...node.childNodes].map(copy))
      : draw(node.textContent ?? '');
  return [...template.content.childNodes].map(copy);
}
