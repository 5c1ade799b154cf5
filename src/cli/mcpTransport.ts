/** MCP on stdio that answers every request it has read before it closes. The SDK's own closes with its input. */
import { PassThrough } from 'node:stream';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

export class DrainingStdioTransport extends StdioServerTransport {
  private readonly input: PassThrough;
  private readonly unansweredIds = new Set<unknown>();
  private hasInputEnded = false;

  /** `onClosed` may be called more than once. */
  constructor(private readonly onClosed: () => void) {
    const input = new PassThrough();
    super(input, process.stdout);
    this.input = input;
    // Each reply that waits for a slow reader listens to the stream.
    process.stdout.setMaxListeners(0);
  }

  override async start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      this.track(message);
      deliver?.(message);
    };
    await super.start();
    process.stdin.on('data', (chunk) => this.input.write(chunk));
    process.stdin.once('end', () => this.endInput());
    process.stdin.once('error', () => this.endInput());
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if ('method' in message) return;
    this.unansweredIds.delete(message.id);
    this.closeIfDrained();
  }

  override async close(): Promise<void> {
    await super.close();
    process.stdin.destroy();
    this.onClosed();
  }

  /** A cancelled request gets no reply, and nor does a subscription while it lasts. */
  private track(message: JSONRPCMessage): void {
    if (!('method' in message) || message.method === 'subscriptions/listen') return;
    if ('id' in message) this.unansweredIds.add(message.id);
    else if (message.method === 'notifications/cancelled')
      this.unansweredIds.delete(message.params?.requestId);
  }

  private endInput(): void {
    // The last request may lack its line feed.
    this.input.write('\n');
    setImmediate(() => {
      this.hasInputEnded = true;
      this.closeIfDrained();
    });
  }

  private closeIfDrained(): void {
    if (this.hasInputEnded && this.unansweredIds.size === 0) void this.close();
  }
}
