/** Finds a member of a definition: in its body, in its bases of the same file, or nowhere. */
import type { Definition, DefinitionKind, ParsedFile } from '../../code/parsedFile';
import { definitionNamed, foundAsDefinition, nearestDefinition, TYPE_KINDS } from './definitionMatches';
import { baseTypesOf, foreignBasesOf, generatedMemberReason } from './impliedMembers';
import { isOwnModule } from './ownModule';
import {
  escapePattern,
  keywordDeclaration,
  memberDeclaration,
  wholeWord,
  type SourceText,
} from './sourceText';
import { foundAsText, type LineRange, type PartialSymbol, type SymbolLocation } from './symbolLocation';

/** The kinds whose members the file lists, so that a missing one is gone. */
const CONTAINER_KINDS: ReadonlySet<DefinitionKind> = new Set([
  'class',
  'interface',
  'struct',
  'enum',
  'type',
  'namespace',
]);

/** `rest` is what follows the owner's name in the symbol. */
export function locateWithin(
  source: SourceText,
  parsed: ParsedFile,
  owner: Definition,
  rest: readonly string[],
): SymbolLocation {
  const missing = rest.join('.');
  const isContainer = CONTAINER_KINDS.has(owner.kind);
  const lines = rest.map((part, index) =>
    isContainer && index === 0
      ? findField(source, parsed, owner, part)
      : findDeclaration(source, owner, part, isContainer ? bareMember(part) : wholeWord(part)),
  );
  const line = lines.at(-1);
  if (line !== undefined && !lines.includes(undefined)) return foundInBlock(source, line);
  // `service.send`, where `service` is an instance of a class in this file.
  const ofInstance = owner.kind === 'variable' ? definitionNamed(parsed, missing) : undefined;
  if (ofInstance) return foundAsDefinition(ofInstance);
  if (!isContainer) return partialMatch(parsed, owner, missing);

  const bases = baseTypesOf(source, parsed, owner);
  for (const base of bases) {
    const member = parsed.definitions.find(({ name }) => name === `${base.name}.${missing}`);
    if (member && (!member.isSignature || TYPE_KINDS.has(owner.kind))) return foundAsDefinition(member);
    const field = member ? undefined : findField(source, parsed, base, missing);
    if (field !== undefined) return foundInBlock(source, field);
  }
  const hasFirstPart = lines[0] !== undefined;
  return hasFirstPart
    ? partialMatch(parsed, owner, missing)
    : missingMember(source, parsed, owner, bases, rest);
}

function partialMatch({ definitions }: ParsedFile, owner: Definition, missing: string): PartialSymbol {
  const nearest = nearestDefinition(membersOf(definitions, owner), missing);
  return {
    outcome: 'partial',
    line: owner.line,
    endLine: owner.endLine,
    found: owner.name,
    isGone: false,
    reason: `Only ${owner.name} is there, without ${missing}.`,
    ...(nearest && { nearest }),
  };
}

function missingMember(
  source: SourceText,
  parsed: ParsedFile,
  owner: Definition,
  localBases: readonly Definition[],
  rest: readonly string[],
): PartialSymbol {
  const partial = partialMatch(parsed, owner, rest.join('.'));
  const generated = generatedMemberReason(source, parsed, owner, rest.join('.'));
  if (generated !== undefined) return { ...partial, reason: generated };

  const bases = foreignBasesOf(source, parsed, [owner, ...localBases]);
  const use = ownUse(source, owner, rest[0] ?? '');
  const isOwnBase = (base: string) =>
    parsed.imports.some(
      ({ specifier, names }) =>
        names.some(({ local }) => local === base) && isOwnModule(source.file, specifier),
    );
  // A field needs no declaration, and a call may reach a base in a library.
  const mayExist = use !== undefined && (!use.isCall || !bases.every(isOwnBase));
  const sentences = [
    partial.reason,
    use && `Line ${use.line} ${use.isCall ? 'calls' : 'uses'} it.`,
    bases.length > 0 &&
      `${owner.name} extends ${new Intl.ListFormat('en').format(bases)}, from outside the file.`,
  ];
  return {
    ...partial,
    isGone: !mayExist,
    reason: sentences.filter(Boolean).join(' '),
    ...(bases.length > 0 && { bases }),
    ...(bases.length > 0 && use && { seemsInherited: true }),
  };
}

/** The line of a member that the parser lists no definition of. A method's locals and parameters are none. */
function findField(
  source: SourceText,
  parsed: ParsedFile,
  type: Definition,
  name: string,
): number | undefined {
  for (const range of linesOutsideMembers(parsed, type)) {
    const line = findDeclaration(source, range, name, bareMember(name));
    if (line !== undefined) return line;
  }
  const escaped = escapePattern(name);
  const assignment = new RegExp(`\\b(?:this|self|cls)\\.${escaped}\\s*(?::[^=]+)?=(?![=>])`, 'u');
  const parameterProperty = new RegExp(
    `\\b(?:public|protected|private|readonly) +${escaped}\\s*(?:[?:=,)]|$)`,
    'u',
  );
  return source.findInCode(assignment, type) ?? source.findInCode(parameterProperty, type);
}

function linesOutsideMembers({ definitions, language }: ParsedFile, type: Definition): LineRange[] {
  // In Go and Rust a type's methods lie outside its own lines.
  const blocks = membersOf(definitions, type)
    .filter(({ line }) => type.line <= line && line <= type.endLine)
    .filter(({ kind, line, endLine }) => kind === 'method' || kind === 'function' || endLine > line);
  const ranges: LineRange[] = [];
  // A Python class's header lists its bases, where a record's lists its fields.
  let line = language === 'python' ? type.line + 1 : type.line;
  for (const block of blocks) {
    ranges.push({ line, endLine: (block.startLine ?? block.line) - 1 });
    line = Math.max(line, block.endLine + 1);
  }
  return [...ranges, { line, endLine: type.endLine }];
}

function membersOf(definitions: readonly Definition[], owner: Definition): Definition[] {
  return definitions.filter(({ name }) => name.startsWith(`${owner.name}.`));
}

function findDeclaration(
  source: SourceText,
  range: LineRange,
  name: string,
  mention: RegExp,
): number | undefined {
  return (
    source.findInCode(keywordDeclaration(name), range) ??
    source.findInCode(memberDeclaration(name), range) ??
    source.findInCode(mention, range)
  );
}

function foundInBlock(source: SourceText, line: number): SymbolLocation {
  return foundAsText(line, source.blockAt(line).endLine);
}

/** Matches a field, a parameter or a constant, but not the member of an object, as in `store.name`. */
function bareMember(name: string): RegExp {
  return new RegExp(`(?<![\\w.'"\`])${escapePattern(name)}\\s*(?:[,;=:)}]|$)`, 'u');
}

/** Where a type uses a member of its own, as in `this.name`. A call comes before any other use. */
function ownUse(
  source: SourceText,
  owner: Definition,
  name: string,
): { line: number; isCall: boolean } | undefined {
  const member = `\\b(?:this|self|cls|super)\\.${escapePattern(name)}\\b`;
  const call = source.findInCode(new RegExp(`${member}\\s*\\(`, 'u'), owner);
  const line = call ?? source.findInCode(new RegExp(member, 'u'), owner);
  return line === undefined ? undefined : { line, isCall: call !== undefined };
}
