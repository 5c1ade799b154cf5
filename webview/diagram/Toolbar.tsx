import { layerTitle, type Diagram, type DiagramView } from '../../src/protocol/diagram';
import { Dropdown, IconButton } from '../shared/controls';
import { toMermaid } from './mermaid';
import { PictureControls } from './PictureControls';
import {
  changeView,
  earlierViews,
  exportAs,
  goBack,
  hiddenLayers,
  layout,
  toggleLayer,
  viewport,
} from './state';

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
        <PictureControls
          viewport={viewport}
          layout={layout.value}
          toMermaid={(drawn) => toMermaid(drawn, diagram.view.mode)}
          onExport={exportAs}
        />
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
