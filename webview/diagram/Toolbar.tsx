import { layerTitle, type Diagram, type DiagramView } from '../../src/protocol/diagram';
import { Button, Dropdown, IconButton } from '../shared/controls';
import { toMermaid } from './mermaid';
import {
  changeView,
  earlierViews,
  exportAs,
  fitAll,
  goBack,
  hiddenLayers,
  layout,
  toggleLayer,
  zoomIn,
  zoomOut,
} from './state';
import { toSvg } from './svg';

const MODES = [
  { value: 'impact', label: 'Impact', title: 'Follow links from what is needed to what needs it' },
  { value: 'trace', label: 'Trace', title: 'Follow links as they are written' },
] as const;

export function Toolbar({ diagram }: { diagram: Diagram }) {
  return (
    <header>
      <div class="controls">
        <IconButton
          icon="arrow-left"
          label="Back"
          disabled={earlierViews.value.length === 0}
          onClick={goBack}
        />
        {diagram.view.mode !== 'path' && <WalkControls view={diagram.view} />}
        <span class="zoom">
          <IconButton icon="zoom-out" label="Zoom out" onClick={zoomOut} />
          <IconButton icon="zoom-in" label="Zoom in" onClick={zoomIn} />
          <IconButton icon="screen-full" label="Fit to window" onClick={fitAll} />
        </span>
        <span class="exports">
          <Button secondary disabled={!layout.value} onClick={saveSvg}>
            Save SVG…
          </Button>
          <Button secondary disabled={!layout.value} onClick={copyMermaid}>
            Copy Mermaid
          </Button>
        </span>
      </div>
      <Layers diagram={diagram} />
    </header>
  );
}

function WalkControls({ view: { mode, direction, depth } }: { view: DiagramView }) {
  const [up, down] = mode === 'impact' ? ['Dependents', 'Dependencies'] : ['Incoming', 'Outgoing'];
  const depths = [...new Set([1, 2, 3, 4, 5, depth, 'all'])].map((choice) => ({
    value: String(choice),
    label: choice === 'all' ? 'Any depth' : `Depth ${choice}`,
  }));
  return (
    <>
      <Dropdown label="Walk" value={mode} options={MODES} onChange={(mode) => changeView({ mode })} />
      <Dropdown
        // The toolkit does not notice when an option is renamed.
        key={mode}
        label="Direction"
        class="direction"
        value={direction}
        options={[
          { value: 'both', label: 'Both directions' },
          { value: 'up', label: up },
          { value: 'down', label: down },
        ]}
        onChange={(direction) => changeView({ direction })}
      />
      <Dropdown
        label="Depth"
        value={String(depth)}
        options={depths}
        onChange={(chosen) => changeView({ depth: chosen === 'all' ? chosen : Number(chosen) })}
      />
    </>
  );
}

/** The legend, which is also the filter. */
function Layers({ diagram: { layers, nodes } }: { diagram: Diagram }) {
  const count = (layer: string) =>
    new Set(nodes.filter((node) => node.step !== 0 && node.layer === layer).map((node) => node.id)).size;
  return (
    <div class="layers" role="group" aria-label="Layers">
      {layers.filter(count).map((layer) => {
        const shown = !hiddenLayers.value.has(layer);
        return (
          <button
            key={layer}
            data-layer={layer}
            aria-pressed={shown}
            title={shown ? 'Hide this layer' : 'Show this layer'}
            onClick={() => toggleLayer(layer)}
          >
            {layerTitle(layer)} <span class="muted">{count(layer)}</span>
          </button>
        );
      })}
    </div>
  );
}

function saveSvg(): void {
  const picture = document.querySelector<SVGElement>('.picture');
  if (picture && layout.value) exportAs('svg', toSvg(picture, layout.value.bounds));
}

function copyMermaid(): void {
  if (layout.value) exportAs('mermaid', toMermaid(layout.value));
}
