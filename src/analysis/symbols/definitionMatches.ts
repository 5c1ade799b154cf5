/** Picks the definition that a name means, or the one that is nearest to it. */
import { lastPart, type Definition, type DefinitionKind, type ParsedFile } from '../../code/parsedFile';
import { nearestName } from './nearestName';
import type { FoundSymbol, NearestSymbol } from './symbolLocation';

export const TYPE_KINDS: ReadonlySet<DefinitionKind> = new Set(['interface', 'type']);

/** An implementation beats a signature, and a whole name beats the end of a longer one. */
export function definitionNamed(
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

export function foundAsDefinition({ line, endLine, startLine }: Definition): FoundSymbol {
  return {
    outcome: 'found',
    match: 'definition',
    line,
    endLine,
    ...(startLine !== undefined && { startLine }),
  };
}

/** Compares the last parts of names. For a lower-case name, a value comes before a type. */
export function nearestDefinition(
  definitions: readonly Definition[],
  name: string,
): NearestSymbol | undefined {
  const wantsValue = /^\p{Ll}/u.test(name);
  const rank = ({ name: qualified, kind, isSignature }: Definition) =>
    (isSignature ? 4 : 0) + (qualified.includes('.') ? 2 : 0) + (wantsValue && TYPE_KINDS.has(kind) ? 1 : 0);
  const candidates = definitions.toSorted((a, b) => rank(a) - rank(b));
  const nearest = nearestName(
    name,
    candidates.map((definition) => lastPart(definition.name)),
  );
  const match = nearest && candidates.find((definition) => lastPart(definition.name) === nearest.name);
  if (!match) return undefined;
  // A class that is gone is not the variable that held an instance of it.
  const isOtherKind =
    /^\p{Lu}\p{Ll}/u.test(name) &&
    ['variable', 'property'].includes(match.kind) &&
    /^[\p{Ll}_]/u.test(nearest.name);
  return asNearest(match, isOtherKind ? 'similar' : nearest.likeness);
}

export function nearestQualified(
  definitions: readonly Definition[],
  written: string,
): NearestSymbol | undefined {
  const nearest = nearestName(
    written,
    definitions.map(({ name }) => name),
  );
  const match = nearest && definitions.find(({ name }) => name === nearest.name);
  return match && asNearest(match, nearest.likeness);
}

export function asNearest(
  { name, line, endLine }: Definition,
  likeness: NearestSymbol['likeness'],
): NearestSymbol {
  return { name, line, endLine, likeness };
}
