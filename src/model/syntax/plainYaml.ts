/**
 * A fast path for the plain block YAML that `dr` writes, which it reads a line at a time. js-yaml alone takes
 * most of the load budget. Whatever is outside this subset, valid or not, is left to `tree.ts`, and a property
 * test holds the two to the same trees.
 */
import { MAX_DEPTH } from './limits';
import { NO_CHILDREN, plainValue, type Node } from './node';

const UNUSUAL_CHARACTER = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const KEY = /[\w$][\w$./-]{0,500}:(?: +|$)/my;
/** The rest of a line, with nothing in it that could end a plain scalar. */
const PLAIN_LINE = /[^:#\n]{1,5000}(?:(?::(?![ \n])|(?<! )#)[^:#\n]{0,5000}){0,50}(?<![ :])$/my;
const INDICATORS = '-?:,[]{}#&*!|>\'"%@`';
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const SPACE = 0x20;
const HASH = 0x23;
const DASH = 0x2d;

class OutsideSubset extends Error {}

/** Returns undefined if the text needs the full parser. */
export function parsePlainYaml(text: string): Node | undefined {
  if (UNUSUAL_CHARACTER.test(text)) return undefined;
  try {
    return new LineReader(text).root();
  } catch (error) {
    if (error instanceof OutsideSubset) return undefined;
    throw error;
  }
}

class LineReader {
  /** What is left of the current line runs from `start` to `end`. `column` is -1 past the last line. */
  private start = 0;
  private end = -1;
  private column = 0;
  private line = 0;
  private previousLine = 0;

  constructor(private readonly text: string) {}

  root(): Node {
    this.advance();
    if (this.column < 0) throw new OutsideSubset();
    const root = this.block('', this.line, 1);
    if (this.column >= 0) throw new OutsideSubset();
    return root;
  }

  private block(key: string, line: number, depth: number): Node {
    if (depth > MAX_DEPTH) throw new OutsideSubset();
    const children: Node[] = [];
    const value = this.atItem() ? this.list(children, depth) : this.mapping(children, depth);
    return { key, value, line, endLine: this.previousLine, children };
  }

  private list(children: Node[], depth: number): unknown[] {
    const { column } = this;
    while (this.column === column && this.atItem()) {
      do {
        this.start++;
        this.column++;
      } while (this.text.charCodeAt(this.start) === SPACE);
      children.push(
        this.matches(KEY) ? this.block('', this.line, depth + 1) : this.scalar('', column, depth),
      );
    }
    return children.map((child) => child.value);
  }

  private mapping(children: Node[], depth: number): Record<string, unknown> {
    const { column, text } = this;
    const record: Record<string, unknown> = {};
    while (this.column >= column) {
      if (this.column > column || !this.matches(KEY)) throw new OutsideSubset();
      const key = text.slice(this.start, text.indexOf(':', this.start));
      if (key === '__proto__' || Object.hasOwn(record, key)) throw new OutsideSubset();
      this.start = KEY.lastIndex;
      const child = this.start < this.end ? this.scalar(key, column, depth) : this.nested(key, column, depth);
      children.push(child);
      record[key] = child.value;
    }
    return record;
  }

  private nested(key: string, column: number, depth: number): Node {
    const { line } = this;
    this.advance();
    if (this.column > column || (this.column === column && this.atItem()))
      return this.block(key, line, depth + 1);
    return { key, value: null, line, endLine: line, children: NO_CHILDREN };
  }

  private scalar(key: string, column: number, depth: number): Node {
    const { line } = this;
    let value: unknown;
    if (INDICATORS.includes(this.text.charAt(this.start))) {
      const rest = this.text.slice(this.start, this.end);
      if (QUOTED.test(rest)) value = rest.slice(1, -1);
      else if ((rest === '[]' || rest === '{}') && depth < MAX_DEPTH) value = rest === '[]' ? [] : {};
      else throw new OutsideSubset();
      this.advance();
      if (this.column > column) throw new OutsideSubset();
    } else {
      let words = this.plainLine();
      while (this.column > column) {
        if (this.line !== this.previousLine + 1) throw new OutsideSubset();
        words += ` ${this.plainLine()}`;
      }
      value = plainValue(words);
    }
    return { key, value, line, endLine: this.previousLine, children: NO_CHILDREN };
  }

  private plainLine(): string {
    if (!this.matches(PLAIN_LINE)) throw new OutsideSubset();
    const words = this.text.slice(this.start, this.end);
    this.advance();
    return words;
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    return pattern.test(this.text);
  }

  private atItem(): boolean {
    return this.text.charCodeAt(this.start) === DASH && this.text.charCodeAt(this.start + 1) === SPACE;
  }

  /** Moves to the next line that is neither blank nor a comment. */
  private advance(): void {
    const { text } = this;
    this.previousLine = this.line;
    this.column = -1;
    while (this.column < 0 && this.end + 1 < text.length) {
      const first = this.end + 1;
      const next = text.indexOf('\n', first);
      let start = first;
      this.end = next < 0 ? text.length : next;
      while (start < this.end && text.charCodeAt(start) === SPACE) start++;
      this.start = start;
      this.line++;
      if (start < this.end && text.charCodeAt(start) !== HASH) this.column = start - first;
    }
  }
}
