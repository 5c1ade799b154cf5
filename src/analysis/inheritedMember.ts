/** Follows a class's bases into other files, to find a member that its own file lacks. */
import type { CodeIndex, DefinitionSite } from '../code/codeIndex';
import { importedCode } from './importedCode';
import { definitionAt, indexedText } from './relatedDefinitions';
import { locateInCode } from './symbols/locateInCode';

/** `absent`: every base was read, and none has the member. `unknown`: some base could not be read. */
export type Inheritance = DefinitionSite | 'absent' | 'unknown';

/** `bases` are named as `file` names them. The nearest base that has the member wins. */
export function findInheritedMember(
  index: CodeIndex,
  file: string,
  bases: readonly string[],
  member: string,
): Inheritance {
  const queue = bases.map((base) => ({ file, base }));
  const visited = new Set<object>();
  let isComplete = true;
  // The queue grows as it is read.
  for (const { file: importer, base } of queue) {
    const type = importedType(index, importer, base);
    if (!type) isComplete = false;
    if (!type || visited.has(type.definition)) continue;
    visited.add(type.definition);

    const location = locateInCode(type.text, type.parsed, [...type.definition.name.split('.'), member]);
    const definition = location.outcome === 'found' && definitionAt(type.parsed.definitions, location);
    if (definition && !definition.isSignature) return { file: type.parsed.path, definition };
    if (location.outcome === 'partial' && location.isGone)
      queue.push(...(location.bases ?? []).map((next) => ({ file: type.parsed.path, base: next })));
    else if (!definition) isComplete = false;
  }
  return isComplete ? 'absent' : 'unknown';
}

function importedType(index: CodeIndex, file: string, name: string) {
  const imported = importedCode(index).find((each) => each.file === file && each.name === name);
  if (!imported?.definition) return undefined;
  const parsed = index.file(imported.origin);
  const text = indexedText(index, imported.origin);
  return parsed && text && { parsed, text, definition: imported.definition };
}
