/** The one diagram tab. The host holds the view, and the page asks for it again whenever the model changes. */
import * as vscode from 'vscode';
import type { Diagram, DiagramProtocol, DiagramView } from '../../protocol/diagram';
import type { Handlers, Server } from '../../protocol/rpc';
import { clip } from '../../base/text';
import type { ModelService } from '../../service/modelService';
import type { Chat } from '../chat';
import { requireModelAt } from '../commands/targets';
import type { Models } from '../models';
import { openPage } from '../page';
import { revealElement } from '../reveal';
import { checked, exportPicture, withId, withRoot, withView } from './pictureRequests';
import { parseView } from './view';

const VIEW_TYPE = 'drbot.diagram';
const TITLES = { impact: 'Impact', trace: 'Trace', path: 'Path' };

interface Tab {
  panel: vscode.WebviewPanel;
  root: string;
  view: DiagramView;
}

export class DiagramPanel implements vscode.Disposable {
  private open: { tab: Tab; page: Server<DiagramProtocol> } | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly models: Models,
    private readonly chat: Chat,
  ) {
    this.subscriptions = vscode.Disposable.from(
      models.onDidChange(() => this.redraw()),
      models.onDidChangeSources(() => this.redraw()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state) => {
          const root = withRoot.safeParse(state).data?.root;
          const view = parseView(state);
          if (root !== undefined && view && !this.open) this.attachPage({ panel, root, view });
          else panel.dispose();
          return Promise.resolve();
        },
      }),
    );
  }

  show({ location: { root } }: ModelService, view: DiagramView): void {
    if (this.open) {
      const { tab } = this.open;
      tab.root = root;
      tab.view = view;
      tab.panel.reveal();
      this.open.page.notify({ method: 'diagram.changed', params: { takesFocus: true } });
    } else {
      const options = { retainContextWhenHidden: true };
      const panel = vscode.window.createWebviewPanel(
        VIEW_TYPE,
        TITLES[view.mode],
        vscode.ViewColumn.Active,
        options,
      );
      this.attachPage({ panel, root, view });
    }
  }

  /** The tab stays, so that the editor can restore it. */
  dispose(): void {
    this.subscriptions.dispose();
    this.open?.page.dispose();
  }

  private redraw(): void {
    this.open?.page.notify({ method: 'diagram.changed', params: {} });
  }

  private attachPage(tab: Tab): void {
    const { panel } = tab;
    const page = openPage(
      panel.webview,
      this.extensionUri,
      { name: 'diagram', title: 'DrBot Diagram' },
      this.handlers(tab),
    );
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'drbot.png');
    panel.onDidDispose(() => {
      page.dispose();
      this.open = undefined;
    });
    this.open = { tab, page };
  }

  private handlers(tab: Tab): Handlers<DiagramProtocol> {
    const model = () => requireModelAt(this.models, tab.root);
    return {
      'diagram.load': async (params): Promise<Diagram> => {
        tab.view = parseView(checked(withView, params).view) ?? tab.view;
        const { root, view } = tab;
        const graph = await (await model()).lookup('diagram', view);
        if (this.open?.tab === tab)
          tab.panel.title = `${TITLES[view.mode]}: ${clip(graph.nodes[0]?.name ?? view.id, 40)}`;
        return { ...graph, root, view };
      },
      'diagram.open': async (params) => {
        // In another group and without the focus, so that the diagram stays in view and keeps the keyboard.
        const other = vscode.window.tabGroups.all.find((group) => group.viewColumn !== tab.panel.viewColumn);
        const placement = { viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside, preserveFocus: true };
        await revealElement(await model(), checked(withId, params).id, placement);
        return null;
      },
      'diagram.ask': async (params) => {
        await this.chat.offer(await model(), [{ kind: 'element', id: checked(withId, params).id }]);
        return null;
      },
      'diagram.export': async (params) => {
        await exportPicture(params, tab.root, `${tab.view.id.replace(/.*\./, '')} ${tab.view.mode}`);
        return null;
      },
    };
  }
}
