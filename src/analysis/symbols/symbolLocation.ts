/** The result of looking for a symbol in a file. Each `reason` is a sentence for the user. */

/** Lines count from 1, and a range includes both its ends. */
export interface LineRange {
  line: number;
  endLine: number;
}

/** A name in the file that a missing symbol may have meant. */
export interface NearestSymbol extends LineRange {
  name: string;
  /**
   * `same`: the same name in another style or under another parent. `typo`: a slip of a letter or two.
   * `similar`: only a guess.
   */
  likeness: 'same' | 'typo' | 'similar';
}

/** What is known of where a missing symbol went. */
export interface SymbolLeads {
  nearest?: NearestSymbol;
  /** The symbol is the file's own name. */
  namesFile?: true;
  /** The file now imports the symbol, by this specifier. */
  importedFrom?: string;
  /** The missing member's class extends these, which the file does not define. */
  bases?: string[];
  /** That class still uses the member. */
  seemsInherited?: true;
}

export interface FoundSymbol extends LineRange {
  outcome: 'found';
  /** With `text`, the symbol is only written there, and the range need not cover what it stands for. */
  match: 'definition' | 'key' | 'text';
  /** The line of the first decorator or annotation, where that comes before `line`. */
  startLine?: number;
}

/** Only the first parts of a dotted symbol exist, and the range is theirs. */
export interface PartialSymbol extends LineRange, SymbolLeads {
  outcome: 'partial';
  found: string;
  /** False where the rest may be a label for a stretch of code, as in `Executor.run.retry_loop`. */
  isGone: boolean;
  reason: string;
}

export interface GoneSymbol extends SymbolLeads {
  outcome: 'gone';
  reason: string;
}

/** It has a range where the file has a mention that may be the symbol. */
export interface UnverifiedSymbol extends Partial<LineRange> {
  outcome: 'unverified';
  reason: string;
}

export type SymbolLocation = FoundSymbol | PartialSymbol | GoneSymbol | UnverifiedSymbol;

export function foundAsText(line: number, endLine = line): FoundSymbol {
  return { outcome: 'found', match: 'text', line, endLine };
}

export function unverifiedAt(line: number, reason: string): UnverifiedSymbol {
  return { outcome: 'unverified', line, endLine: line, reason };
}
