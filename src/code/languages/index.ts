/** The languages that DrBot parses. A new one is a file in this folder, and its grammar in `esbuild.mjs`. */
import type { LanguageName } from '../parsedFile';
import type { LanguageRules } from '../syntax/languageRules';
import { csharp } from './csharp';
import { go } from './go';
import { java } from './java';
import { python } from './python';
import { rust } from './rust';
import { javascript, tsx, typescript } from './typescript';

const BY_EXTENSION = new Map<string, LanguageRules>([
  ['.ts', typescript],
  ['.mts', typescript],
  ['.cts', typescript],
  ['.tsx', tsx],
  ['.js', javascript],
  ['.jsx', javascript],
  ['.mjs', javascript],
  ['.cjs', javascript],
  ['.py', python],
  ['.pyi', python],
  ['.go', go],
  ['.java', java],
  ['.cs', csharp],
  ['.rs', rust],
]);

export function rulesFor(path: string): LanguageRules | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase());
}

/** Goes by the extension, and loads no grammar. */
export function languageOf(path: string): LanguageName | undefined {
  return rulesFor(path)?.name;
}
