/** The one tab of the system map. The host holds the overlay, and the page holds which layer is open. */
import * as vscode from 'vscode';
import { clip } from '../../base/text';
import type { Handlers, Server } from '../../protocol/rpc';
import type { MapView, SystemMap, SystemMapProtocol } from '../../protocol/systemMap';
import type { ModelService } from '../../service/modelService';
import type { Chat } from '../chat';
import { requireModelAt } from '../commands/targets';
import type { Models } from '../models';
import { openPage } from '../page';
import { parseMapView } from './mapView';
import type { DiagramPanel } from './panel';
import { checked, exportPicture, withId, withRoot, withView } from './pictureRequests';

const VIEW_TYPE = 'drbot.systemMap';
const TITLE = 'System Map';
const OVERLAYS_OF_CODE: ReadonlySet<MapView['overlay']> = new Set(['drift', 'code', 'review', 'branch']);

interface MapTab {
  panel: vscode.WebviewPanel;
  root: string;
  view: MapView;
}

export class SystemMapPanel implements vscode.Disposable {
  private open: { tab: MapTab; page: Server<SystemMapProtocol> } | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly models: Models,
    private readonly chat: Chat,
    private readonly diagram: DiagramPanel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      models.onDidChange(() => this.redraw()),
      models.onDidChangeSources(() => {
        if (this.open && OVERLAYS_OF_CODE.has(this.open.tab.view.overlay)) this.redraw();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state) => {
          this.restore(panel, state);
          return Promise.resolve();
        },
      }),
    );
  }

  show({ location: { root } }: ModelService, view: MapView): void {
    if (this.open) {
      Object.assign(this.open.tab, { root, view });
      this.open.tab.panel.reveal();
      this.redraw({ takesFocus: true });
      return;
    }
    const options = { retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, TITLE, vscode.ViewColumn.Active, options);
    this.attachPage({ panel, root, view });
  }

  /** The tab stays, so that the editor can restore it. */
  dispose(): void {
    this.subscriptions.dispose();
    this.open?.page.dispose();
  }

  private restore(panel: vscode.WebviewPanel, state: unknown): void {
    const root = withRoot.safeParse(state).data?.root;
    const view = parseMapView(state);
    if (root !== undefined && view && !this.open) this.attachPage({ panel, root, view });
    else panel.dispose();
  }

  private redraw(params: { takesFocus?: boolean } = {}): void {
    this.open?.page.notify({ method: 'map.changed', params });
  }

  private attachPage(tab: MapTab): void {
    const { panel } = tab;
    const shell = { name: 'map', title: 'DrBot System Map' } as const;
    const page = openPage(panel.webview, this.extensionUri, shell, this.handlers(tab));
    this.open = { tab, page };
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'drbot.png');
    panel.onDidDispose(() => {
      page.dispose();
      this.open = undefined;
    });
  }

  private handlers(tab: MapTab): Handlers<SystemMapProtocol> {
    const model = () => requireModelAt(this.models, tab.root);
    return {
      'map.load': async (params, signal): Promise<SystemMap> => {
        tab.view = parseMapView(checked(withView, params).view) ?? tab.view;
        const { root, view } = tab;
        const content = await (await model()).lookup('systemMap', view, signal);
        if (this.open?.tab === tab && tab.root === root)
          tab.panel.title = `${TITLE}: ${clip(content.name, 40)}`;
        return { ...content, root, view };
      },
      'map.impact': async (params) => {
        const { id } = checked(withId, params);
        this.diagram.show(await model(), { id, mode: 'impact', depth: 1, direction: 'both' });
        return null;
      },
      'map.ask': async (params) => {
        await this.chat.offer(await model(), [{ kind: 'element', id: checked(withId, params).id }]);
        return null;
      },
      'map.export': async (params) => {
        await exportPicture(params, tab.root, 'system map');
        return null;
      },
    };
  }
}
