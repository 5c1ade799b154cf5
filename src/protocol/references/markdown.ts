/** The one Markdown parser. The page draws its tokens, and the host checks the references in them. */
import markdownIt, { type Token } from 'markdown-it';
import { lazy } from '../../base/collections';

/** Made on first use, as it compiles large patterns that activation has no need of. */
const parser = lazy(() => {
  const made = markdownIt({ html: false, linkify: true, breaks: true });
  made.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  // Every target is kept as written, and judged when it is drawn.
  made.validateLink = () => true;
  return made;
});

export function parseMarkdown(text: string): Token[] {
  const tokens = parser().parse(text, {});
  for (const { children } of tokens) restoreMarksInNames(children ?? []);
  return tokens;
}

/** A link's target, with its percent escapes decoded. */
export function linkTarget(link: Token): string {
  return parser().normalizeLinkText(String(link.attrGet('href')));
}

/** The text that is drawn for an inline token. */
export function tokenText(token: Token): string {
  return token.type.endsWith('break') ? '\n' : token.content;
}

/** Markdown reads emphasis in `pkg/__init__.py` and in `list-*, get-*`. There the marks belong to the names. */
function restoreMarksInNames(tokens: Token[]): void {
  const openings: number[] = [];
  for (const [index, closing] of tokens.entries()) {
    if (closing.tag !== 'em' && closing.tag !== 'strong') continue;
    if (closing.nesting === 1) {
      openings.push(index);
      continue;
    }
    const start = openings.pop() ?? 0;
    const textAt = (position: number) => (tokens[position]?.type === 'text' ? tokens[position].content : '');
    const isPartOfName = closing.markup.startsWith('_')
      ? /^(\.\w|\/)/.test(textAt(index + 1))
      : /[\w./-]/.test(textAt(start - 1).slice(-1)) && /^[,./;]/.test(textAt(start + 1));
    if (!isPartOfName) continue;
    for (const token of [tokens[start], closing]) {
      if (token) Object.assign(token, { type: 'text', tag: '', nesting: 0, content: token.markup });
    }
  }
}
