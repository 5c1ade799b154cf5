import { stripVTControlCharacters } from 'node:util';
import type { Log } from '../../base/log';
import { redact } from '../redact';

const MAX_KEPT_LINES = 12;
const MAX_LOGGED_LINES = 200;
const MAX_SHOWN_LENGTH = 500;
/** Well past what is shown, so that a key which straddles the cut is still recognised. */
const MAX_READ_LENGTH = 4000;

/** What a process says outside its protocol. It goes to the log, and its end is kept to explain a failure. */
export class Diagnostics {
  private recent: string[] = [];
  private count = 0;

  constructor(
    private readonly name: string,
    private readonly env: NodeJS.ProcessEnv,
    private readonly log: Log,
  ) {}

  /** Keeps a line from stderr, or one on stdout that was not JSON. */
  record(line: string): void {
    if (line.trim() === '') return;
    this.recent.push(line.slice(0, MAX_READ_LENGTH));
    if (this.recent.length > MAX_KEPT_LINES) this.recent.shift();
    this.note(line);
  }

  /** Logs only. A flood is cut short, as it would fill the log and stall the host. */
  note(text: string): void {
    this.count++;
    if (this.count <= MAX_LOGGED_LINES) this.log.info(`${this.name}: ${this.excerpt(text)}`);
    else if (this.count === MAX_LOGGED_LINES + 1)
      this.log.warn(`${this.name}: more output is left out of the log.`);
  }

  /** Starts afresh, so that a failure is not blamed on what an earlier turn said. */
  reset(): void {
    this.recent = [];
    this.count = 0;
  }

  get tail(): string {
    return this.recent
      .map((line) => this.excerpt(line))
      .join('\n')
      .trim();
  }

  /** Makes the agent's words fit for a log or an error message. */
  clean(text: string): string {
    return redact(stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, ''), this.env);
  }

  private excerpt(text: string): string {
    return this.clean(text.slice(0, MAX_READ_LENGTH)).slice(0, MAX_SHOWN_LENGTH);
  }
}
