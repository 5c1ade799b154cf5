/** Rewrites an answer's Mermaid source so that it can be read in the chat. */
import { mermaidLabel } from '../../../src/base/mermaid';

/** The names of the elements that a diagram mentions, by id. */
export type Names = ReadonlyMap<string, string>;

const FLOWCHART = /^([ \t]*(?:graph|flowchart))(?:[ \t]+(LR|RL|TD|TB|BT))?(?=[\s;]|$)/m;
const SEQUENCE = /^[ \t]*sequenceDiagram\b/m;
const QUOTED = /"[^"\n]*"/g;
const FLOWCHART_LABEL = /"[^"]*"|\[[^\]"\n]*\]|\([^)"\n]*\)|\{[^}"\n]*\}|\|[^|"\n]*\|/g;
const ID = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*(?:\.[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*)+/gu;
/** An id below or after other words of a label, with what sets it apart from them. */
const SECOND_LINE = new RegExp(
  String.raw`(?:<br ?/?>|\\n| (?=\())(?:<\w+>)?(?:\((${ID.source})\)|(${ID.source}))(?:</\w+>)?`,
  'gu',
);

/** Puts each known element's name where its id would be drawn. */
export function withNames(source: string, names: Names): string {
  if (names.size === 0) return source;
  if (FLOWCHART.test(source)) return flowchartWithNames(source, names);
  if (SEQUENCE.test(source)) return sequenceWithNames(source, names);
  return source.replace(QUOTED, (label) => labelWithNames(label, names));
}

/** The same flowchart laid out along the other axis. Other diagrams have no such form. */
export function turned(source: string): string | undefined {
  const [, keyword, direction] = FLOWCHART.exec(source) ?? [];
  if (keyword === undefined) return undefined;
  if (direction !== 'LR' && direction !== 'RL') return source.replace(FLOWCHART, `${keyword} LR`);
  return source.replace(FLOWCHART, `${keyword} TD`).replace(/^([ \t]*direction) (?:LR|RL)\b/gm, '$1 TB');
}

/** A node that has no label shows its id, so it is given one. */
function flowchartWithNames(source: string, names: Names): string {
  const bare = source.replace(FLOWCHART_LABEL, '[]').replace(/^[ \t]*(?:%%|subgraph\b).*/gm, '');
  const labels = [...new Set(bare.match(ID))].flatMap((id) => {
    const name = names.get(id);
    const hasLabel = ['[', '(', '{', '>', '@'].some((opening) => bare.includes(id + opening));
    return name === undefined || hasLabel ? [] : [`${id}[${mermaidLabel(name)}]`];
  });
  const named = source.replace(FLOWCHART_LABEL, (label) => labelWithNames(label, names));
  return [named.trimEnd(), ...labels].join('\n');
}

/** A party has no other label than its name or its alias, so its name can stand wherever its id does. */
function sequenceWithNames(source: string, names: Names): string {
  const aliased = new Set(
    [...source.matchAll(/^[ \t]*(?:participant|actor) (\S+) as /gm)].map(([, id]) => id),
  );
  const parties = [...names].filter(([id]) => !aliased.has(id));
  const keys = new Map(parties.map(([id], index) => [id, `element${index}`]));
  const declared = new Set<string>();
  const lines = source.split('\n').flatMap((line) => {
    const textStart = line.search(/:| as |^[ \t]*(?:loop|alt|else|opt|par|and|title|box)\b/);
    const head = textStart < 0 ? line : line.slice(0, textStart);
    const rewritten =
      head.replace(ID, (id) => keys.get(id) ?? id) + labelWithNames(line.slice(head.length), names);
    const fresh = [...new Set(head.match(ID))].filter((id) => keys.has(id) && !declared.has(id));
    for (const id of fresh) declared.add(id);
    const aliasOf = (id: string) => ` as ${labelWithNames(id, names)}`;
    if (/^\s*(?:create )?(?:participant|actor) /.test(head)) return [rewritten + fresh.map(aliasOf).join('')];
    return [...fresh.map((id) => `participant ${keys.get(id) ?? id}${aliasOf(id)}`), rewritten];
  });
  return lines.join('\n');
}

function labelWithNames(label: string, names: Names): string {
  const letters = (text: string) => text.toLowerCase().replace(/\s/g, '');
  const once = label.replace(SECOND_LINE, (line, bracketed?: string, plain?: string) => {
    const name = names.get(bracketed ?? plain ?? '');
    const isRepeat =
      name !== undefined && letters(label.slice(0, label.indexOf(line))).endsWith(letters(name));
    return isRepeat ? '' : line;
  });
  return once.replace(ID, (id) => {
    const name = names.get(id);
    return name === undefined ? id : unquoted(name);
  });
}

/** Text that is safe in a label with or without quotes. */
function unquoted(text: string): string {
  return mermaidLabel(text)
    .slice(1, -1)
    .replace(/[()/]/g, (mark) => `#${mark.charCodeAt(0)};`);
}
