/** Finds a plain or dotted name in a file that has been parsed. */
import type { Definition, DefinitionKind, Import, ParsedFile } from '../../code/parsedFile';
import { baseTypesOf, foreignBasesOf, generatedMemberReason } from './impliedMembers';
import { nearestName } from './nearestName';
import {
  escapePattern,
  keywordDeclaration,
  memberDeclaration,
  wholeString,
  wholeWord,
  type SourceText,
} from './sourceText';
import {
  foundAsText,
  unverifiedAt,
  type FoundSymbol,
  type NearestSymbol,
  type SymbolLocation,
} from './symbolLocation';

/** The kinds whose members the file lists, so that a missing one is gone. */
const CONTAINER_KINDS: ReadonlySet<DefinitionKind> = new Set([
  'class',
  'interface',
  'struct',
  'enum',
  'type',
  'namespace',
]);
const TYPE_KINDS: ReadonlySet<DefinitionKind> = new Set(['interface', 'type']);
/** The languages in which a file's or package's name is a name in the code. */
const MODULE_LANGUAGES = new Set(['python', 'go', 'rust']);
const ANONYMOUS_EXPORT =
  /^(export default (async )?(function\*? ?\(|class (\{|extends )|[({[]|\w+\()|module\.exports =)/;

export function locateInCode(
  source: SourceText,
  parsed: ParsedFile,
  written: readonly string[],
): SymbolLocation {
  const asWritten = definitionNamed(parsed, written.join('.'));
  if (asWritten) return foundAsDefinition(asWritten);
  // Java's tools write a nested class as `Outer$Inner`.
  if (parsed.language === 'java' && written.some((part) => /.\$./.test(part)))
    return locateInCode(
      source,
      parsed,
      written.flatMap((part) => part.split('$').filter(Boolean)),
    );
  const parts = withoutModulePath(source, parsed, written);
  const [name] = parts;
  if (name === undefined) return foundAsText(1, parsed.lines);
  const definition = definitionNamed(parsed, parts.join('.'));
  if (definition) return foundAsDefinition(definition);

  const location =
    parts.length === 1 ? locateUndefinedName(source, parsed, name) : locateMember(source, parsed, parts);
  if (location.outcome === 'found') return location;
  const literalLine = source.findInCode(wholeString(written.join('.')));
  if (literalLine !== undefined) return foundAsText(literalLine, source.blockAt(literalLine).endLine);
  const isGone = location.outcome === 'gone' || (location.outcome === 'partial' && location.isGone);
  const mention = isGone && parsed.hasSyntaxErrors ? source.find(wholeWord(parts.at(-1) ?? name)) : undefined;
  return mention === undefined ? location : unverifiedAt(mention, 'The file has syntax errors.');
}

/** An implementation beats a signature, and a whole name beats the end of a longer one. */
function definitionNamed(
  { definitions, exportAliases }: ParsedFile,
  written: string,
): Definition | undefined {
  const name = exportAliases?.find(([exported]) => exported === written)?.[1] ?? written;
  const rank = (definition: Definition) =>
    (definition.isSignature ? 2 : 0) + (definition.name === name ? 0 : 1);
  return definitions
    .filter((definition) => definition.name === name || definition.name.endsWith(`.${name}`))
    .sort((a, b) => rank(a) - rank(b))[0];
}

function foundAsDefinition({ line, endLine, startLine }: Definition): FoundSymbol {
  return {
    outcome: 'found',
    match: 'definition',
    line,
    endLine,
    ...(startLine !== undefined && { startLine }),
  };
}

/** Drops the leading parts that name the file's folders, package or module, as in `shop.orders.Cart`. */
function withoutModulePath(
  source: SourceText,
  parsed: ParsedFile,
  parts: readonly string[],
): readonly string[] {
  const moduleNames = new Set([
    'crate',
    ...source.file.split(/[\\/.]/),
    ...(parsed.packageName?.split('.') ?? []),
  ]);
  const ownName = parts.findIndex((part) => !moduleNames.has(part) || definitionNamed(parsed, part));
  if (ownName >= 0) return parts.slice(ownName);
  const isModule =
    MODULE_LANGUAGES.has(parsed.language) && [source.stem, parsed.packageName].includes(parts.at(-1));
  return isModule ? [] : parts.slice(-1);
}

/** A name that the parser lists no definition of may still be a key, a local or an import. */
function locateUndefinedName(source: SourceText, parsed: ParsedFile, name: string): SymbolLocation {
  const declaration = source.findInCode(keywordDeclaration(name));
  if (declaration !== undefined) return foundAsText(declaration, source.blockAt(declaration).endLine);
  const imported = parsed.imports.find(
    ({ specifier, names }) => specifier === name || names.some(({ local }) => local === name),
  );
  if (imported && !parsed.exportedNames?.includes(name) && hasMovedOut(source, imported)) {
    const reason = `The file only imports it, from ${imported.specifier}.`;
    return { outcome: 'gone', reason, importedFrom: imported.specifier };
  }
  if (imported) return foundAsText(imported.line);

  const namesFile = name === source.stem;
  const member =
    source.findInCode(memberDeclaration(name)) ??
    (namesFile ? source.findInCode(ANONYMOUS_EXPORT) : undefined);
  if (member !== undefined) return foundAsText(member, source.blockAt(member).endLine);
  const nearest = nearestDefinition(
    parsed.definitions.filter(({ kind }) => kind !== 'property'),
    name,
  );
  if (namesFile) {
    const reason = "That is the file's name, and nothing in it is called so.";
    return { outcome: 'gone', reason, namesFile, ...(nearest?.likeness === 'same' && { nearest }) };
  }
  const use = source.findInCode(wholeWord(name));
  if (use !== undefined)
    return unverifiedAt(use, `Line ${use} mentions it, but the file does not define it.`);
  if (passesOnAllNames(source, parsed))
    return {
      outcome: 'unverified',
      reason: 'The file passes on all the names of another, which may define it.',
    };
  const comment = source.find(wholeWord(name));
  const reason =
    comment === undefined
      ? 'The file does not mention it.'
      : `Only a comment, at line ${comment}, mentions it.`;
  return { outcome: 'gone', reason, ...(nearest && { nearest }) };
}

/** By `export *`, Rust's `pub use other::*`, or the `__getattr__` of a Python module. */
function passesOnAllNames(source: SourceText, { language, imports, definitions }: ParsedFile): boolean {
  if (language === 'rust') return source.findInCode(/^\s*pub\b.*\buse\b.*::\*/) !== undefined;
  if (language === 'python' && definitions.some(({ name }) => name === '__getattr__')) return true;
  return imports.some(({ isReExport, names }) => isReExport && names.some(({ local }) => local === '*'));
}

/** Whether an import takes a name from the project's own code, and does not pass it on. */
function hasMovedOut({ file, stem }: SourceText, { specifier, isReExport }: Import): boolean {
  if (isReExport || stem === '__init__' || stem === 'index') return false;
  return isOwnModule(file, specifier);
}

function isOwnModule(file: string, specifier: string): boolean {
  const [firstPart = '', secondPart] = specifier.split('.');
  const isOwnPackage =
    secondPart !== undefined && /\.py$/.test(file) && file.split(/[\\/]/).includes(firstPart);
  return isOwnPackage || /^(\.|[@~]\/)/.test(specifier);
}

function locateMember(source: SourceText, parsed: ParsedFile, parts: readonly string[]): SymbolLocation {
  for (let length = parts.length - 1; length > 0; length--) {
    const owner = definitionNamed(parsed, parts.slice(0, length).join('.'));
    if (owner) return locateWithin(source, parsed, owner, parts.slice(length));
  }
  const written = parts.join('.');
  const line = source.findInCode(wholeWord(written));
  if (line !== undefined) return foundAsText(line);
  const [first = '', ...rest] = parts;
  const owner = locateUndefinedName(source, parsed, first);
  const member = definitionNamed(parsed, rest.join('.'));
  // A lower-case first part may be a package's name that the path does not show.
  if (member?.name === rest.join('.') && /^\p{Ll}/u.test(first)) return foundAsDefinition(member);
  if (owner.outcome === 'found') {
    const { line: ownerLine, endLine } = owner;
    const reason = `Only ${first} is there, without ${rest.join('.')}.`;
    return { outcome: 'partial', line: ownerLine, endLine, found: first, isGone: false, reason };
  }
  if (owner.outcome === 'unverified') return owner;
  if (owner.outcome === 'gone' && owner.importedFrom !== undefined) return owner;
  const nearest = nearestQualified(parsed.definitions, written) ?? (member && asNearest(member, 'similar'));
  return { outcome: 'gone', reason: `The file defines no ${first}.`, ...(nearest && { nearest }) };
}

function locateWithin(
  source: SourceText,
  parsed: ParsedFile,
  owner: Definition,
  rest: readonly string[],
): SymbolLocation {
  const missing = rest.join('.');
  const isContainer = CONTAINER_KINDS.has(owner.kind);
  const lines = rest.map(
    (part) =>
      source.findInCode(keywordDeclaration(part), owner) ??
      source.findInCode(memberDeclaration(part), owner) ??
      source.findInCode(isContainer ? bareMember(part) : wholeWord(part), owner),
  );
  const line = lines.at(-1);
  if (line !== undefined && !lines.includes(undefined))
    return foundAsText(line, source.blockAt(line).endLine);
  // `service.send`, where `service` is an instance of a class in this file.
  const ofInstance = owner.kind === 'variable' ? definitionNamed(parsed, missing) : undefined;
  if (ofInstance) return foundAsDefinition(ofInstance);

  const bases = isContainer ? baseTypesOf(source, parsed, owner) : [];
  const inherited = bases
    .map((base) => parsed.definitions.find(({ name }) => name === `${base}.${missing}`))
    .find((member) => member !== undefined && (!member.isSignature || TYPE_KINDS.has(owner.kind)));
  if (inherited) return foundAsDefinition(inherited);

  const foreignBases = isContainer ? foreignBasesOf(source, parsed, owner, bases) : [];
  const use = isContainer ? ownUse(source, owner, rest[0] ?? '') : undefined;
  const isOwnBase = (base: string) =>
    parsed.imports.some(
      ({ specifier, names }) =>
        names.some(({ local }) => local === base) && isOwnModule(source.file, specifier),
    );
  // A field needs no declaration, and a call may reach a base in a library.
  const mayExist = use !== undefined && (!use.isCall || !foreignBases.every(isOwnBase));
  const generated = generatedMemberReason(source, parsed, owner, missing);
  const members = parsed.definitions.filter(({ name }) => name.startsWith(`${owner.name}.`));
  const nearest = nearestDefinition(members, missing);
  const sentences = [
    generated ?? `Only ${owner.name} is there, without ${missing}.`,
    use && `Line ${use.line} ${use.isCall ? 'calls' : 'uses'} it.`,
    foreignBases.length > 0 && `${owner.name} extends ${foreignBases.join(' and ')}, from outside the file.`,
  ];
  return {
    outcome: 'partial',
    line: owner.line,
    endLine: owner.endLine,
    found: owner.name,
    isGone: isContainer && lines[0] === undefined && generated === undefined && !mayExist,
    reason: sentences.filter(Boolean).join(' '),
    ...(nearest && { nearest }),
    ...(foreignBases.length > 0 && { bases: foreignBases }),
    ...(foreignBases.length > 0 && use && { seemsInherited: true }),
  };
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

/** Compares the last parts of names. For a lower-case name, a value comes before a type. */
function nearestDefinition(definitions: readonly Definition[], name: string): NearestSymbol | undefined {
  const wantsValue = /^\p{Ll}/u.test(name);
  const rank = ({ name: qualified, kind, isSignature }: Definition) =>
    (isSignature ? 4 : 0) + (qualified.includes('.') ? 2 : 0) + (wantsValue && TYPE_KINDS.has(kind) ? 1 : 0);
  const candidates = definitions.toSorted((a, b) => rank(a) - rank(b));
  const lastPart = (definition: Definition) => definition.name.slice(definition.name.lastIndexOf('.') + 1);
  const nearest = nearestName(name, candidates.map(lastPart));
  const match = nearest && candidates.find((definition) => lastPart(definition) === nearest.name);
  if (!match) return undefined;
  // A class that is gone is not the variable that held an instance of it.
  const isOtherKind =
    /^\p{Lu}\p{Ll}/u.test(name) &&
    ['variable', 'property'].includes(match.kind) &&
    /^[\p{Ll}_]/u.test(nearest.name);
  return asNearest(match, isOtherKind ? 'similar' : nearest.likeness);
}

function nearestQualified(definitions: readonly Definition[], written: string): NearestSymbol | undefined {
  const nearest = nearestName(
    written,
    definitions.map(({ name }) => name),
  );
  const match = nearest && definitions.find(({ name }) => name === nearest.name);
  return match && asNearest(match, nearest.likeness);
}

function asNearest({ name, line, endLine }: Definition, likeness: NearestSymbol['likeness']): NearestSymbol {
  return { name, line, endLine, likeness };
}
