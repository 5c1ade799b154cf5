/** The source files that the code index has no parser for, which limit what a result may claim. */
import path from 'node:path';
import { count } from '../base/text';
import type { CodeIndex } from '../code/codeIndex';
import { isTestPath, skipReasonOfPath } from '../code/fileKinds';
import { languageFamilyOf } from './lostSources';

const OTHER_SOURCE = /\.(vue|svelte|astro|kt|scala|groovy|rb|php|swift|dart|exs?|fs|vb|c|cc|cpp)$/;
/** By family of languages, the other files that can import its code. */
const OTHER_IMPORTERS: Partial<Record<string, RegExp>> = {
  typescript: /\.(vue|svelte|astro)$/,
  java: /\.(kt|scala|groovy)$/,
};

/** Such as `3 files (.rb, .vue)`. Returns undefined if there are none. */
export function unreadSources(index: CodeIndex): string | undefined {
  return describeFiles(index, (file) => OTHER_SOURCE.test(file) && !isTestPath(file));
}

/** As `unreadSources`, for those that could import one of `files`. */
export function unreadImporters(index: CodeIndex, files: readonly string[]): string | undefined {
  const families = new Set(files.flatMap((file) => languageFamilyOf(file) ?? []));
  const patterns = [...families].flatMap((family) => OTHER_IMPORTERS[family] ?? []);
  return describeFiles(index, (file) => patterns.some((pattern) => pattern.test(file)));
}

function describeFiles(index: CodeIndex, isWanted: (file: string) => boolean): string | undefined {
  const files = index.paths.filter((file) => isWanted(file) && skipReasonOfPath(file) === undefined);
  const endings = [...new Set(files.map((file) => path.extname(file)))].sort();
  return files.length === 0 ? undefined : `${count(files.length, 'file')} (${endings.join(', ')})`;
}
