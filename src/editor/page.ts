/** The shell of a webview page, and the host's end of its connection. */
import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import 'vscode-jsonrpc/node';
import { serve, type Handlers, type Protocol, type Server } from '../protocol/rpc';

export interface WebviewPage {
  /** The bundle in dist/webview. */
  name: 'chat' | 'diagram' | 'figure' | 'map';
  /** Fixed text: it goes into the markup as it is. */
  title: string;
  /** For a page that can be in either, so that its styles can tell. It is a tab by default. */
  place?: 'sidebar' | 'tab';
}

/** Loads the page into the webview and answers its requests until the result is disposed. */
export function openPage<P extends Protocol>(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  page: WebviewPage,
  handlers: Handlers<P>,
): Server<P> {
  const folder = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (ending: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, page.name + ending)).toString();
  const nonce = randomBytes(18).toString('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    // Diagrams are drawn as pictures, in which nothing can run or load.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

  const server = serve<P>(
    {
      post: (message) => void webview.postMessage(message),
      listen: (receive) => webview.onDidReceiveMessage(receive),
    },
    handlers,
  );
  webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title}</title>
<link rel="stylesheet" href="${asset('.css')}">
</head>
<body data-place="${page.place ?? 'tab'}"><script type="module" nonce="${nonce}" src="${asset('.js')}"></script></body>
</html>`;
  return server;
}
