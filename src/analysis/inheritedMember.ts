/** Follows a class's bases into other files, to find a member that its own file lacks. */
import type { CodeIndex } from '../code/codeIndex';
import { lastPart, type Definition } from '../code/parsedFile';
import { importedCode } from './importedCode';
import { indexedText } from './relatedDefinitions';
import { locateInCode } from './symbols/locateInCode';

/** `file` is a path of the index, and `name` finds the member in it. */
interface InheritedMember {
  file: string;
  name: string;
  line: number;
}

/**
 * `absent`: every base was read, and none has the member. `unknown`: a base that comes first could not be read, or
 * several have the member, and the language's order among them would decide.
 */
export type Inheritance = InheritedMember | 'absent' | 'unknown';

/** `bases` are named as `file` names them. `below` are the classes on the way here, which ends a cycle. */
export function findInheritedMember(
  index: CodeIndex,
  file: string,
  bases: readonly string[],
  member: string,
  below: readonly Definition[] = [],
): Inheritance {
  const results = bases.map((base) => findInBase(index, file, base, member, below));
  const [first, ...later] = results.filter((result) => result !== 'absent');
  if (first === undefined) return 'absent';
  if (first === 'unknown') return first;
  const hasRival = later.some(
    (other) => other !== 'unknown' && (other.file !== first.file || other.line !== first.line),
  );
  return hasRival ? 'unknown' : first;
}

function findInBase(
  index: CodeIndex,
  importer: string,
  base: string,
  member: string,
  below: readonly Definition[],
): Inheritance {
  const imported = importedCode(index).find(({ file, name }) => file === importer && name === base);
  const type = imported?.definition;
  const parsed = imported && index.file(imported.origin);
  const text = imported && indexedText(index, imported.origin);
  if (type?.kind !== 'class' || !parsed || !text || below.includes(type)) return 'unknown';

  const location = locateInCode(text, parsed, [...type.name.split('.'), member]);
  if (location.outcome === 'partial' && location.bases)
    return findInheritedMember(index, parsed.path, location.bases, member, [...below, type]);
  if (location.outcome === 'partial' && location.isGone) return 'absent';
  if (location.outcome !== 'found') return 'unknown';
  const definition = parsed.definitions.find(
    ({ name, line }) => line === location.line && lastPart(name) === member,
  );
  if (definition?.isSignature) return 'absent';
  return { file: parsed.path, name: definition?.name ?? `${type.name}.${member}`, line: location.line };
}
