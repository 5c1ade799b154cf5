/** A page's connection to the extension host, and the state that outlives the page. */
import 'vscode-jsonrpc/browser';
import { createClient, type Client, type Notification, type Protocol } from '../../src/protocol/rpc';

const editor = acquireVsCodeApi();

export const savedState = {
  get: (): unknown => editor.getState(),
  set: (state: unknown): void => void editor.setState(state),
};

export function connectToHost<P extends Protocol>(
  onNotification: (notification: Notification<P>) => void,
): Client<P> {
  // A reloaded page counts its requests from 0 again. The prefix keeps it from taking a late answer to its
  // predecessor for its own.
  const prefix = `${Math.random().toString(36).slice(2)}:`;
  return createClient<P>(
    {
      post(message) {
        editor.postMessage(hasId(message) ? { ...message, id: prefix + String(message.id) } : message);
      },
      listen(receive) {
        const listener = ({ data }: MessageEvent<unknown>) => {
          if (!hasId(data)) receive(data);
          else if (String(data.id).startsWith(prefix)) {
            receive({ ...data, id: Number(String(data.id).slice(prefix.length)) });
          }
        };
        window.addEventListener('message', listener);
        return { dispose: () => window.removeEventListener('message', listener) };
      },
    },
    onNotification,
  );
}

function hasId(message: unknown): message is { id: string | number } {
  return typeof message === 'object' && message !== null && 'id' in message;
}
