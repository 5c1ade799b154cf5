/** Finds a plain or dotted name in a file that has been parsed. */
import type { Import, ParsedFile } from '../../code/parsedFile';
import {
  asNearest,
  definitionNamed,
  foundAsDefinition,
  nearestDefinition,
  nearestQualified,
} from './definitionMatches';
import { locateWithin } from './locateWithin';
import { isOwnModule } from './ownModule';
import { keywordDeclaration, memberDeclaration, wholeString, wholeWord, type SourceText } from './sourceText';
import { foundAsText, unverifiedAt, type SymbolLocation } from './symbolLocation';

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
