/** Finds the ids that a sentence speaks of as ids, where a name in their place would be false. */
import type { Range, TextRun } from '../../../src/protocol/references/textRuns';
import { isSameName } from './repeatedNames';

const MAX_REACH = 160;
const ID = /(?<![\w.-])(?:id|uuid|identifier)s?/.source;
const OWNER = /(?: (?:of|for|in) (?:[^.,;|]|\.\w){1,100})?/.source;
const VERB = /(?: (?:is|are|was|were|(?:would|will|should) be|becomes)(?: now| still| just)?:?| ?[:=])/
  .source;
/** As in `Its id is`, `The id of Plot is`, `ID:`, `with the id`, and `| Id |` in a table of fields. */
const BEFORE = new RegExp(`${ID}(?:${OWNER}${VERB}| \\|)? ?["“]?$`, 'i');
/** As in `… is its id`. */
const AFTER = /^["”]? (?:is|are) (?:its|the|their) (?:\w+ )?(?:id|uuid|identifier)s?\b/i;
/** As in `Their ids are:`, above a list. */
const INTRODUCTION = new RegExp(`${ID}${OWNER}(?: is| are)?:$`, 'i');
/** `Name (id: …)` is an aside, which the name can stand for. */
const ASIDE = /[([（]id[:=]? ?$/i;
const LIST_SEPARATOR = /^(?:,|,? and|,? or) $/;

/** `previous` is the last id of the run that was found to be called one. */
export function isCalledAnId({ text, parent }: TextRun, id: Range, name: string, previous?: Range): boolean {
  const before = text.slice(Math.max(0, id.start - MAX_REACH), id.start);
  if (previous && LIST_SEPARATOR.test(text.slice(previous.end, id.start))) return true;
  if (AFTER.test(text.slice(id.end, id.end + MAX_REACH))) return true;
  const opensItem = before === '' || isSameName(before.replace(/[\s:=—–-]+$/, ''), name);
  if (opensItem && parent && INTRODUCTION.test(parent.text.slice(-MAX_REACH))) return true;
  // An id by itself, under its name as a heading.
  if (id.end - id.start === text.length && parent && isSameName(parent.text, name)) return true;
  const start = before.search(BEFORE);
  if (start < 0 || ASIDE.test(before)) return false;
  // The word may be the end of the element's own name, as in "Plot ID".
  return !before
    .slice(0, start + 'id'.length)
    .toLowerCase()
    .endsWith(name.toLowerCase());
}
