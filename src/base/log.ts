/** Where diagnostics go: an output channel in the editor, stderr or nowhere in the terminal. */
export interface Log {
  info(message: string): void;
  warn(message: string): void;
}

export const silentLog: Log = { info: () => undefined, warn: () => undefined };
