/** Keeps a streaming answer steady: a long id that is drawn and then replaced by its name would move every line. */
import type { TextRun } from '../../../src/protocol/references/textRuns';
import type { Span } from './spans';

const MAX_ID_LENGTH = 200;
const OPEN_CODE = /(?:\s\(|(?<=^|[\s([*]))`(?:[a-z][\w.-]*)?$/;
/** The host gives a verdict on every text of this shape, a moment after it is written. */
const ID =
  /^(motivation|business|product|security|application|technology|api|data-model|data-store|ux|navigation|apm|testing)\.([a-z-]+)\.([a-z\d]+(?:-[a-z\d]+)+)$/;

/** Leaves out a last word whose backtick has not been closed yet. */
export function withoutOpenCode(text: string): string {
  const open = OPEN_CODE.exec(text.slice(-MAX_ID_LENGTH))?.[0] ?? '';
  return text.slice(0, text.length - open.length);
}

/** The ids in inline code that have no verdict yet. Each stands as the words of its slug, which are near its name. */
export function pendingSpans({ text, code }: TextRun, isJudged: (id: string) => boolean): Span[] {
  return code.flatMap(({ start, end }): Span[] => {
    const [id, layer = '', type = '', slug = ''] = ID.exec(text.slice(start, end)) ?? [];
    if (id === undefined || isJudged(id)) return [];
    const card = {
      id,
      layer,
      type,
      name: slug.replaceAll('-', ' '),
      description: '',
      incoming: 0,
      outgoing: 0,
    };
    return [{ start, end, reference: { kind: 'element', text: id, found: true, card }, isPending: true }];
  });
}
