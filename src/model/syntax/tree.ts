/** Builds positioned trees from js-yaml's events. Its own constructor drops positions and repeated keys. */
import { EVENT_ID, SCALAR_STYLE, YAMLException, getScalarValue, parseEvents } from 'js-yaml';
import type { AliasEvent, Event, MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import { at, isRecord } from '../../base/collections';
import { MAX_ALIASED_VALUES, MAX_DEPTH, SyntaxFault } from './limits';
import { NO_CHILDREN, plainValue, type Node } from './node';

export interface Tree {
  /** One for each document that is not empty. */
  roots: Node[];
  /** Members whose key an earlier member of the same mapping has. */
  repeats: { node: Node; topLevel: boolean }[];
}

const TOO_DEEP = `The file nests more than ${MAX_DEPTH} levels deep, which is the limit. Flatten it.`;
const JSON_LITERAL = /^(true|false|null|-?\d[\d.eE+-]*)$/;

/** Throws a `SyntaxFault`. `firstLine` is the number of the text's first line in its file. */
export function parseTree(text: string, syntax: 'yaml' | 'json', firstLine = 1): Tree {
  try {
    // The parser counts a scalar as a level, and the builder checks the exact depth.
    return new TreeBuilder(text, parseEvents(text, { maxDepth: MAX_DEPTH + 3 }), syntax, firstLine).build();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = firstLine + (error.mark?.line ?? 0);
    if (error.reason.includes('maxDepth')) throw new SyntaxFault(TOO_DEEP, line, true);
    throw new SyntaxFault(`Invalid ${syntax.toUpperCase()}: ${error.reason.slice(0, 200)}.`, line);
  }
}

class TreeBuilder {
  private readonly tree: Tree = { roots: [], repeats: [] };
  private readonly anchors = new Map<string, { node: Node; size: number; height: number }>();
  private next = 0;
  private lineEnd: number;
  /** Values so far, with aliases expanded. Long text counts as many, since it costs as much to repeat. */
  private size = 0;
  private aliased = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly events: Event[],
    private readonly syntax: 'yaml' | 'json',
    private line: number,
  ) {
    this.lineEnd = text.indexOf('\n');
  }

  build(): Tree {
    while (this.next < this.events.length) {
      const { type } = at(this.events, this.next);
      if (type === EVENT_ID.DOCUMENT || type === EVENT_ID.POP) this.next++;
      else {
        const root = this.node('', 0, 0);
        if (root.value !== null) this.tree.roots.push(root);
      }
    }
    return this.tree;
  }

  private node(key: string, keyLine: number, depth: number): Node {
    const event = at(this.events, this.next) as ScalarEvent | MappingEvent | SequenceEvent | AliasEvent;
    this.next++;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event, key, keyLine, depth);
    const { size, deepest } = this;
    this.deepest = depth;
    const node =
      event.type === EVENT_ID.SCALAR
        ? this.scalar(event, key, keyLine)
        : this.collection(event, key, keyLine, depth + 1);
    if (event.anchorStart >= 0) {
      const anchor = { node, size: this.size - size, height: this.deepest - depth };
      this.anchors.set(this.text.slice(event.anchorStart, event.anchorEnd), anchor);
    }
    if (deepest > this.deepest) this.deepest = deepest;
    return node;
  }

  private scalar(event: ScalarEvent, key: string, keyLine: number): Node {
    const start = this.lineOf(event.valueStart);
    const text = getScalarValue(this.text, event);
    const plain = event.style === SCALAR_STYLE.PLAIN;
    if (plain && this.syntax === 'json' && !JSON_LITERAL.test(text)) {
      throw new SyntaxFault(`Invalid JSON: expected a value, found "${text.slice(0, 40)}".`, start);
    }
    this.size += 1 + (text.length >> 6);
    let last = event.valueEnd - 1;
    while (last > event.valueStart && this.text.charCodeAt(last) <= 32) last--;
    const value = plain && event.tagStart < 0 ? plainValue(text) : text;
    return { key, value, line: keyLine || start, endLine: this.lineOf(last), children: NO_CHILDREN };
  }

  private collection(event: MappingEvent | SequenceEvent, key: string, keyLine: number, depth: number): Node {
    const start = this.lineOf(event.start);
    if (depth > MAX_DEPTH) throw new SyntaxFault(TOO_DEEP, start, true);
    this.size++;
    this.deepest = depth;
    const children: Node[] = [];
    let value: unknown;
    if (event.type === EVENT_ID.MAPPING) value = this.mapping(children, depth);
    else {
      while (!this.takeClosing()) children.push(this.node('', 0, depth));
      value = children.map((child) => child.value);
    }
    return { key, value, line: keyLine || start, endLine: this.line, children };
  }

  private mapping(children: Node[], depth: number): Record<string, unknown> {
    const record: Record<string, unknown> = {};
    let merged: Node[] | undefined;
    while (!this.takeClosing()) {
      const child = this.node(this.key(depth), this.line, depth);
      if (child.key === '<<' && child.children.length > 0) {
        const sources = Array.isArray(child.value) ? child.children : [child];
        merged = (merged ?? []).concat(
          sources.flatMap((source) => (isRecord(source.value) ? source.children : [])),
        );
        continue;
      }
      if (Object.hasOwn(record, child.key)) this.tree.repeats.push({ node: child, topLevel: depth === 1 });
      addMember(record, children, child);
    }
    for (const child of merged ?? NO_CHILDREN)
      if (!Object.hasOwn(record, child.key)) addMember(record, children, child);
    return record;
  }

  private key(depth: number): string {
    const event = at(this.events, this.next);
    if (event.type === EVENT_ID.SCALAR && event.anchorStart < 0) {
      this.next++;
      this.lineOf(event.valueStart);
      return getScalarValue(this.text, event);
    }
    const { value } = this.node('', 0, depth);
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  private alias(event: AliasEvent, key: string, keyLine: number, depth: number): Node {
    const line = this.lineOf(event.anchorStart);
    const name = this.text.slice(event.anchorStart, event.anchorEnd);
    const anchor = this.anchors.get(name);
    if (!anchor)
      throw new SyntaxFault(
        `Invalid YAML: the alias *${name.slice(0, 40)} has no complete anchor before it.`,
        line,
      );
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (this.deepest > MAX_DEPTH) throw new SyntaxFault(TOO_DEEP, line, true);
    if (this.aliased > MAX_ALIASED_VALUES) {
      throw new SyntaxFault(
        "The file's aliases expand to more than a million values, which is the limit. Use fewer.",
        line,
        true,
      );
    }
    return {
      key,
      value: anchor.node.value,
      line: keyLine || line,
      endLine: line,
      children: anchor.node.children,
    };
  }

  /** Returns true, and moves past it, if the next event ends a collection. */
  private takeClosing(): boolean {
    if (at(this.events, this.next).type !== EVENT_ID.POP) return false;
    this.next++;
    return true;
  }

  /** Offsets only grow, so the count moves forward once through the text. */
  private lineOf(offset: number): number {
    while (this.lineEnd !== -1 && this.lineEnd < offset) {
      this.line++;
      this.lineEnd = this.text.indexOf('\n', this.lineEnd + 1);
    }
    return this.line;
  }
}

function addMember(record: Record<string, unknown>, children: Node[], child: Node): void {
  children.push(child);
  if (child.key !== '__proto__') record[child.key] = child.value;
  else Object.defineProperty(record, child.key, { value: child.value, enumerable: true, configurable: true });
}
