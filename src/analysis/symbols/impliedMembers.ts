/** The members that a type has without spelling them out: those that it inherits, and those that a tool writes. */
import { lastPart, type Definition, type LanguageName, type ParsedFile } from '../../code/parsedFile';
import { wholeWord, type SourceText } from './sourceText';

const MAX_HEADER_LINES = 10;
const MAX_HEADER_LENGTH = 2000;
const BASE_KINDS = ['class', 'interface', 'type'];
const INNERMOST_TYPE_ARGUMENTS = /<[^<>]*>|\[[^[\]]*\]/;
const LOMBOK_ANNOTATION = /@(Data|Value|Getter|Setter|With)\b/;
const EXTENDS_CLAUSE = /\bextends\s+([^\s,(]+)/;
/** Each captures, from a type's header, the bases that may give it members. */
const BASE_LISTS: Partial<Record<LanguageName, RegExp>> = {
  typescript: EXTENDS_CLAUSE,
  javascript: EXTENDS_CLAUSE,
  java: EXTENDS_CLAUSE,
  python: /\(([^()]*)\)/,
  csharp: /:\s*(?!I\p{Lu})([^\s,(]+)/u,
};
/** Python's bases that say what kind of class it is, and have no member that a model would name. */
const MARKER_BASE =
  /^((typing|typing_extensions|abc|enum)\.)?(object|ABC|Protocol|Generic|Enum|TypedDict|NamedTuple)$/;

/** The types of the same file that a type's header names, then those that theirs name. */
export function baseTypesOf(source: SourceText, { definitions }: ParsedFile, type: Definition): Definition[] {
  const types = definitions.filter(({ kind }) => BASE_KINDS.includes(kind));
  const reached = new Set([type]);
  // The set grows as it is read.
  for (const each of reached) {
    const header = headerOf(source, each);
    for (const other of types) {
      const name = lastPart(other.name);
      if (header.includes(name) && wholeWord(name).test(header)) reached.add(other);
    }
  }
  return [...reached].slice(1);
}

/** The classes that these classes extend, and that their file does not define. */
export function foreignBasesOf(
  source: SourceText,
  parsed: ParsedFile,
  classes: readonly Definition[],
): string[] {
  const { language, definitions } = parsed;
  const localTypes = definitions.filter(({ kind }) => BASE_KINDS.includes(kind));
  const localNames = new Set(localTypes.map(({ name }) => lastPart(name)));
  const bases = classes
    .flatMap((each) => BASE_LISTS[language]?.exec(headerOf(source, each))?.[1]?.split(',') ?? [])
    .map((base) => base.trim())
    .filter((base) => /^[\p{L}_$][\p{L}\p{N}_$.]*$/u.test(base));
  return [...new Set(bases)].filter((base) => !localNames.has(base) && !isMarkerBase(parsed, base));
}

function isMarkerBase({ imports }: ParsedFile, base: string): boolean {
  const imported = imports.find(({ names }) => names.some(({ local }) => local === base));
  return MARKER_BASE.test(imported ? `${imported.specifier}.${lastPart(base)}` : base);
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
  let text = lines.join('\n').slice(0, MAX_HEADER_LENGTH).replaceAll('=>', '');
  while (INNERMOST_TYPE_ARGUMENTS.test(text)) text = text.replace(INNERMOST_TYPE_ARGUMENTS, '');
  const [header = ''] = text.split(/\.pyi?$/.test(source.file) ? ':' : '{');
  return header;
}
