/** The tabs that show an answer's Mermaid diagrams large, one for each diagram. */
import * as vscode from 'vscode';
import * as z from 'zod';
import type { FigureProtocol } from '../../protocol/figure';
import { openPage } from '../page';

const VIEW_TYPE = 'drbot.figure';

export class FigureTabs implements vscode.Disposable {
  private readonly bySource = new Map<string, vscode.WebviewPanel>();
  private readonly serializer: vscode.Disposable;

  constructor(private readonly extensionUri: vscode.Uri) {
    this.serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel, state) => {
        const source = z.object({ source: z.string() }).safeParse(state).data?.source;
        if (source === undefined) panel.dispose();
        else this.attachPage(panel, source);
        return Promise.resolve();
      },
    });
  }

  show(source: string): void {
    const open = this.bySource.get(source);
    if (open) open.reveal();
    else
      this.attachPage(
        vscode.window.createWebviewPanel(VIEW_TYPE, 'Chat Diagram', vscode.ViewColumn.Active),
        source,
      );
  }

  /** The tabs stay, so that the editor can restore them. */
  dispose(): void {
    this.serializer.dispose();
  }

  private attachPage(panel: vscode.WebviewPanel, source: string): void {
    const page = openPage<FigureProtocol>(
      panel.webview,
      this.extensionUri,
      { name: 'figure', title: 'DrBot Chat Diagram' },
      { 'figure.load': () => ({ source }) },
    );
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'drbot.png');
    this.bySource.set(source, panel);
    panel.onDidDispose(() => {
      page.dispose();
      if (this.bySource.get(source) === panel) this.bySource.delete(source);
    });
  }
}
