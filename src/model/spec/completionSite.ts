/** What is being typed at a place in a model file. The file is half written, so this goes by indentation alone. */

export type CompletionSite =
  | { kind: 'type' | 'spec_node_id' }
  | { kind: 'attribute'; type: string; present: string[] }
  | { kind: 'value'; type: string; attribute: string }
  | { kind: 'predicate'; source: string | undefined; target: string | undefined };

export interface TypedText {
  /** The file's lines, or those around the cursor. */
  lines: readonly string[];
  /** The cursor's place in `lines`, from 0. */
  line: number;
  character: number;
}

const ENTRY = /^ *(?:- +)?([\w-]+): *["']?([^\s"'#]*)/;
const BEFORE_CURSOR = /^( *)(?:([\w-]+): +["']?[^\s"'#]*|[\w-]*)$/;

/** For a file of elements. Returns undefined where the spec has nothing to offer. */
export function siteInElements({ lines, line, character }: TypedText): CompletionSite | undefined {
  const [, indent, key] = BEFORE_CURSOR.exec(lines[line]?.slice(0, character) ?? '') ?? [];
  if (!indent) return undefined;
  const parent = parentOf(lines, line, indent.length);
  if (parent === undefined) return undefined;
  if (indentOf(lines[parent]) === 0)
    return key === 'type' || key === 'spec_node_id' ? { kind: key } : undefined;

  const element = parentOf(lines, parent, indentOf(lines[parent]));
  if (
    element === undefined ||
    indentOf(lines[element]) > 0 ||
    ENTRY.exec(lines[parent] ?? '')?.[1] !== 'attributes'
  )
    return undefined;
  const fields = childrenOf(lines, element, line);
  const type = fields.get('type') || fields.get('spec_node_id')?.split('.')[1];
  if (!type) return undefined;
  if (key !== undefined) return { kind: 'value', type, attribute: key };
  return { kind: 'attribute', type, present: [...childrenOf(lines, parent, line).keys()] };
}

/** For relationships.yaml. */
export function siteInLinks({ lines, line, character }: TypedText): CompletionSite | undefined {
  if (!/\bpredicate: +["']?[\w-]*$/.test(lines[line]?.slice(0, character) ?? '')) return undefined;
  const startsRow = (text: string) => /^ *- /.test(text);
  const start = lines.findLastIndex((text, index) => index <= line && startsRow(text));
  const end = lines.findIndex((text, index) => index > line && startsRow(text));
  const row = lines.slice(Math.max(0, start), end < 0 ? undefined : end).join('\n');
  const valueOf = (key: string) => new RegExp(`\\b${key}: +["']?([^\\s"',}#]+)`).exec(row)?.[1];
  return { kind: 'predicate', source: valueOf('source'), target: valueOf('target') };
}

/** Empty lines and comments belong to nothing. */
function indentOf(text = ''): number {
  return /^\s*(#|$)/.test(text) ? Infinity : text.search(/\S/);
}

function parentOf(lines: readonly string[], line: number, indent: number): number | undefined {
  const parent = lines.findLastIndex((text, index) => index < line && indentOf(text) < indent);
  return parent < 0 ? undefined : parent;
}

/** The keys directly under a line, with the first word of each value. The cursor's line is left out. */
function childrenOf(lines: readonly string[], parent: number, cursor: number): Map<string, string> {
  const children = new Map<string, string>();
  let childIndent = Infinity;
  for (let index = parent + 1; index < lines.length; index++) {
    const indent = index === cursor ? Infinity : indentOf(lines[index]);
    if (indent <= indentOf(lines[parent])) break;
    childIndent = Math.min(childIndent, indent);
    const [, key, value = ''] = ENTRY.exec(lines[index] ?? '') ?? [];
    if (key !== undefined && index !== cursor && indent === childIndent) children.set(key, value);
  }
  return children;
}
