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

  /** Ends the current line if it is already a whole JSON object, whose newline may never come. */
  flushWholeMessage(): void {
    if (this.parts.length > 0 && readLine(Buffer.concat(this.parts).toString('utf8')).message) this.flush();
  }

  private keep(part: Buffer): void {
    if (this.size > this.limit) return;
    this.size += part.length;
    if (this.size <= this.limit) return void this.parts.push(part);
    this.parts = [];
    this.onTooLong();
  }
}

export type JsonObject = Record<string, unknown>;

/** Separates a JSON object from the text around it, such as a shell's banner or escape codes with no newline. */
export function readLine(line: string): { message?: JsonObject; noise: string } {
  const start = line.search(/\{\s*"/);
  // A banner may hold braces of its own. Inside a message that is cut short, though, no object stands alone.
  const afterBanner = () => (start > 0 ? messageAt(line, line.search(/\{\s*"(?:type|jsonrpc)"/)) : undefined);
  return messageAt(line, start) ?? afterBanner() ?? { noise: line };
}

function messageAt(line: string, start: number): { message: JsonObject; noise: string } | undefined {
  if (start === -1) return undefined;
  const end = line.lastIndexOf('}') + 1;
  try {
    const message = JSON.parse(line.slice(start, end)) as JsonObject;
    return { message, noise: line.slice(0, start) + line.slice(end) };
  } catch {
    return undefined;
  }
}
