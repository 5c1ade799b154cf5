/** Turns a process's bytes into lines, and a line into JSON. */

const NEWLINE = 0x0a;

/** Decodes only whole lines, so a character that spans two chunks stays whole. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private size = 0;

  /** A line longer than `limit` bytes is dropped, and reported as soon as it passes the limit. */
  constructor(
    private readonly limit: number,
    private readonly onLine: (line: string) => void,
    private readonly onTooLong: () => void,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.keep(chunk.subarray(start, end));
      this.flush();
      start = end + 1;
    }
    if (start < chunk.length) this.keep(chunk.subarray(start));
  }

  /** Ends the current line. */
  flush(): void {
    const line = Buffer.concat(this.parts).toString('utf8').trimEnd();
    this.parts = [];
    this.size = 0;
    if (line !== '') this.onLine(line);
  }

  /** Ends the current line if it holds whole JSON objects and no start of another, as its newline may never come. */
  flushWholeMessage(): void {
    const { messages, noise } = readLine(Buffer.concat(this.parts).toString('utf8'));
    if (messages.length > 0 && !/\{\s*(?:"|$)/.test(noise)) this.flush();
  }

  private keep(part: Buffer): void {
    if (this.size > this.limit) return;
    this.size += part.length;
    if (this.size <= this.limit) {
      this.parts.push(part);
      return;
    }
    this.parts = [];
    this.onTooLong();
  }
}

export type JsonObject = Record<string, unknown>;

interface Line {
  messages: JsonObject[];
  noise: string;
}

const ANY_OBJECT = /\{\s*"/;
const MESSAGE = /\{\s*"(?:type|jsonrpc)"/;

/** Separates JSON objects from the text around them, such as a shell's banner or escape codes with no newline. */
export function readLine(line: string): Line {
  const message = parse(line);
  if (message) return { messages: [message], noise: '' };
  const read: Line = { messages: [], noise: '' };
  let rest = line;
  for (let next = firstObject(rest); next; next = firstObject(rest)) {
    read.messages.push(next.message);
    read.noise += rest.slice(0, next.start);
    rest = rest.slice(next.end);
  }
  return { ...read, noise: read.noise + rest };
}

/** A banner may hold braces of its own. Inside a message that is cut short, though, no object stands alone. */
function firstObject(text: string): { message: JsonObject; start: number; end: number } | undefined {
  for (const start of new Set([text.search(ANY_OBJECT), text.search(MESSAGE)])) {
    if (start === -1) break;
    const end = endOfObject(text, start);
    const message = parse(text.slice(start, end));
    if (message) return { message, start, end };
    if (start === 0) break;
  }
  return undefined;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}') {
      depth--;
      if (depth === 0) return at + 1;
    }
  }
  return start;
}

function parse(text: string): JsonObject | undefined {
  try {
    return text.startsWith('{') ? (JSON.parse(text) as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}
