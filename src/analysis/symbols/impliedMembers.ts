/** The members that a type has without spelling them out: those that it inherits, and those that a tool writes. */
import { lastPart, type Definition, type ParsedFile } from '../../code/parsedFile';
import { wholeWord, type SourceText } from './sourceText';

const MAX_HEADER_LINES = 10;
const LOMBOK_ANNOTATION = /@(Data|Value|Getter|Setter|With)\b/;

/** The types of the same file that a type's header names, then those that theirs name. */
export function baseTypesOf(source: SourceText, { definitions }: ParsedFile, type: Definition): string[] {
  const types = definitions.filter(({ kind }) => ['class', 'interface', 'type'].includes(kind));
  const reached = new Set([type]);
  // The set grows as it is read.
  for (const each of reached) {
    const header = headerOf(source, each);
    for (const other of types) {
      const name = lastPart(other.name);
      if (header.includes(name) && wholeWord(name).test(header)) reached.add(other);
    }
  }
  return [...reached].slice(1).map(({ name }) => name);
}

/** Returns undefined unless the member is an accessor that Lombok may write for a field of the class. */
export function generatedMemberReason(
  source: SourceText,
  { language, definitions }: ParsedFile,
  owner: Definition,
  member: string,
): string | undefined {
  const field = /^(?:get|set|is|with)(\p{Lu}.*)/u.exec(member)?.[1];
  if (language !== 'java' || field === undefined) return undefined;
  const wanted = `${owner.name}.${field}`.toLowerCase();
  const hasField = definitions.some(({ name, kind }) => kind === 'property' && name.toLowerCase() === wanted);
  const lines = { line: owner.startLine ?? owner.line, endLine: owner.endLine };
  return hasField && source.findInCode(LOMBOK_ANNOTATION, lines) !== undefined
    ? `${owner.name} does not spell out ${member}, but Lombok may generate it.`
    : undefined;
}

/** The text up to a type's body, without the arguments of generic types, which are no bases. */
function headerOf(source: SourceText, { line, endLine }: Definition): string {
  const lines = source.codeLines().slice(line - 1, Math.min(endLine, line + MAX_HEADER_LINES));
  const [header = ''] = lines.join('\n').split(/\.pyi?$/.test(source.file) ? ':' : '{');
  return header.replace(/<[^<>]*>|\[[^[\]]*\]/g, '');
}
