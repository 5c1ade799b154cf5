/** The two places where the chat can be open, the sidebar and an editor tab, and which of them the user is at. */
import * as vscode from 'vscode';
import type { ChatProtocol } from '../../protocol/chat';
import type { Handlers, Server } from '../../protocol/rpc';
import { openPage } from '../page';

const CHAT_VIEW = 'drbot.chat';
const CHAT_TAB = 'drbot.chatTab';
const TAB_TITLE = 'DrBot Chat';

export type Place = 'sidebar' | 'tab';

export interface PlacesListener {
  handlers(place: Place): Handlers<ChatProtocol>;
  opened(): void;
  /** A place was shown, hidden or closed. */
  changed(): void;
}

export class ChatPlaces implements vscode.Disposable {
  private view: vscode.WebviewView | undefined;
  private panel: vscode.WebviewPanel | undefined;
  private readonly pages = new Map<Place, { server: Server<ChatProtocol>; isLoaded: boolean }>();
  private lastUsed: Place = 'sidebar';
  private readonly registrations: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly listener: PlacesListener,
  ) {
    this.registrations = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider(
        CHAT_VIEW,
        { resolveWebviewView: (view) => this.attachView(view) },
        { webviewOptions: { retainContextWhenHidden: true } },
      ),
      vscode.window.registerWebviewPanelSerializer(CHAT_TAB, {
        deserializeWebviewPanel: (panel) => {
          this.attachPanel(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  /** The place that is in view. If both or neither are, it is the one that was used last. */
  get current(): Place {
    if (!this.panel) return 'sidebar';
    const isSidebarVisible = this.view?.visible ?? false;
    if (this.panel.visible === isSidebarVisible) return this.lastUsed;
    return isSidebarVisible ? 'sidebar' : 'tab';
  }

  get isVisible(): boolean {
    return this.view?.visible === true || this.panel?.visible === true;
  }

  /** The places whose page has asked for its conversation. */
  get loaded(): Place[] {
    return [...this.pages].filter(([, page]) => page.isLoaded).map(([place]) => place);
  }

  markLoaded(place: Place): void {
    const page = this.pages.get(place);
    if (page) page.isLoaded = true;
  }

  markUsed(place: Place): void {
    this.lastUsed = place;
  }

  notify(place: Place, notification: Parameters<Server<ChatProtocol>['notify']>[0]): void {
    this.pages.get(place)?.server.notify(notification);
  }

  /** Brings a place into view and gives it the focus, opening it if need be. */
  async reveal(place: Place): Promise<void> {
    this.lastUsed = place;
    if (place === 'sidebar') await vscode.commands.executeCommand(`${CHAT_VIEW}.focus`);
    else if (this.panel) this.panel.reveal();
    else {
      const options = { retainContextWhenHidden: true, enableFindWidget: true };
      this.attachPanel(
        vscode.window.createWebviewPanel(CHAT_TAB, TAB_TITLE, vscode.ViewColumn.Active, options),
      );
    }
  }

  /** Where a file that is opened from a place goes, so that it does not cover the chat. */
  columnBeside(place: Place): vscode.ViewColumn | undefined {
    if (place === 'sidebar') return undefined;
    const other = vscode.window.tabGroups.all.find((group) => group.viewColumn !== this.panel?.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  /** Shows how many approvals wait where the user cannot see them. */
  showWaiting(value: number): void {
    // Setting the badge to nothing does not always clear it; zero does.
    if (this.view) this.view.badge = { value, tooltip: value > 0 ? 'Waiting for your approval' : '' };
    if (this.panel) this.panel.title = value > 0 ? `${TAB_TITLE} (${value} waiting)` : TAB_TITLE;
  }

  /** The tab stays, so that the editor can restore it. */
  dispose(): void {
    this.registrations.dispose();
    for (const { server } of this.pages.values()) server.dispose();
  }

  private attachView(view: vscode.WebviewView): void {
    this.view = view;
    const server = this.loadPage('sidebar', view.webview, 'DrBot');
    const visibility = view.onDidChangeVisibility(() => this.listener.changed());
    view.onDidDispose(() => {
      visibility.dispose();
      server.dispose();
      if (this.view !== view) return;
      this.view = undefined;
      this.pages.delete('sidebar');
      this.listener.changed();
    });
    this.listener.opened();
  }

  private attachPanel(panel: vscode.WebviewPanel): void {
    // The editor restores a tab only when it is first shown, by which time another may have been opened.
    const earlier = this.panel;
    this.panel = panel;
    earlier?.dispose();
    const server = this.loadPage('tab', panel.webview, TAB_TITLE);
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'drbot.png');
    if (panel.active) this.lastUsed = 'tab';
    const viewState = panel.onDidChangeViewState(() => this.listener.changed());
    panel.onDidDispose(() => {
      viewState.dispose();
      server.dispose();
      if (this.panel !== panel) return;
      this.panel = undefined;
      this.pages.delete('tab');
      this.listener.changed();
    });
    this.listener.opened();
  }

  private loadPage(place: Place, webview: vscode.Webview, title: string): Server<ChatProtocol> {
    const page = { name: 'chat' as const, title, place };
    const server = openPage(webview, this.extensionUri, page, this.listener.handlers(place));
    this.pages.set(place, { server, isLoaded: false });
    return server;
  }
}
