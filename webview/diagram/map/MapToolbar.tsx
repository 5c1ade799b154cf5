import { clip, count } from '../../../src/base/text';
import { layerTitle } from '../../../src/protocol/diagram';
import type { MapView, SystemMap } from '../../../src/protocol/systemMap';
import { Dropdown, Icon, IconButton, Spinner } from '../../shared/controls';
import { PictureControls } from '../PictureControls';
import type { MapLayout } from './mapLayout';
import { mapToMermaid } from './mapMermaid';
import { groupKey } from './scene';
import { Search } from './Search';
import * as state from './state';
import { layoutSummary, scopedSummary } from './summary';

type Choice = Pick<MapView, 'overlay' | 'changeset'>;

export function MapToolbar({ map }: { map: SystemMap }) {
  const toMermaid = (layout: MapLayout) =>
    mapToMermaid(layout, state.marks.value, [layoutSummary(layout, map.graph), marksSummary(map)]);
  return (
    <header>
      <div class="controls">
        <IconButton
          icon="arrow-left"
          label="Back"
          disabled={state.scene.value?.scope.layer === undefined}
          onClick={state.goUp}
        />
        <Search />
        <Overlays map={map} />
        <PictureControls
          viewport={state.viewport}
          layout={state.layout.value}
          toMermaid={toMermaid}
          onExport={state.exportAs}
        />
      </div>
      <div class="where">
        <Trail />
        <MarksStatus map={map} />
      </div>
    </header>
  );
}

function Overlays({ map: { view, changesets } }: { map: SystemMap }) {
  const choices: (Choice & { label: string })[] = [
    { overlay: 'none', label: 'No overlay' },
    ...(view.highlight ? [{ overlay: 'highlight' as const, label: clip(view.highlight.label, 40) }] : []),
    { overlay: 'drift', label: 'Drift' },
    { overlay: 'code', label: 'Links only in code' },
    { overlay: 'review', label: 'Uncommitted changes' },
    { overlay: 'branch', label: 'This branch' },
    ...changesets.map(({ id, name }) => ({
      overlay: 'changeset' as const,
      changeset: id,
      label: `Changeset: ${clip(name, 30)}`,
    })),
  ];
  if (!choices.some((choice) => valueOf(choice) === valueOf(view)))
    choices.push({ ...view, label: 'Unavailable' });
  const options = choices.map((choice) => ({ value: valueOf(choice), label: choice.label }));
  const choose = (value: string) => {
    const choice = choices.find((each) => valueOf(each) === value);
    if (choice) state.showOverlay({ overlay: choice.overlay, changeset: choice.changeset });
  };
  return (
    <Dropdown
      // The toolkit does not notice when an option is renamed.
      key={JSON.stringify(options)}
      label="Overlay"
      class="overlays"
      value={valueOf(state.awaitedView.value ?? view)}
      options={options}
      onChange={choose}
    />
  );
}

const valueOf = ({ overlay, changeset }: Choice) =>
  overlay === 'changeset' ? `changeset ${changeset ?? ''}` : overlay;

function Trail() {
  const { layer, part } = state.scene.value?.scope ?? {};
  const parts = layer === undefined ? [] : (state.atlas.value?.layers.get(layer)?.parts ?? []);
  const steps = [
    { title: 'All layers', scope: {} },
    ...(layer === undefined ? [] : [{ title: layerTitle(layer), scope: { layer } }]),
    ...parts.filter(({ key }) => key === part).map(({ title }) => ({ title, scope: { layer, part } })),
  ];
  return (
    <nav aria-label="Where you are">
      {steps.map(({ title, scope }, index) => {
        const next = steps[index + 1];
        return next ? (
          <span key={index}>
            <button class="link" onClick={() => void state.openScope(scope, groupKey(next.scope))}>
              {title}
            </button>
            <Icon name="chevron-right" />
          </span>
        ) : (
          <strong key={index} aria-current="location">
            {title}
          </strong>
        );
      })}
    </nav>
  );
}

function MarksStatus({ map }: { map: SystemMap }) {
  if (state.awaitedView.value) {
    return (
      <span role="status" class="marks">
        <Spinner /> Working it out…
      </span>
    );
  }
  return (
    <span role="status" class="marks">
      {map.overlay.isUnavailable && !state.isSearching.value && <Icon name="warning" />} {marksSummary(map)}{' '}
      {state.marks.value.size > 0 && (
        <button class="link" title="Go to the next marked element (N)" onClick={state.goToNextMarked}>
          Go to next
        </button>
      )}
    </span>
  );
}

function marksSummary({ overlay }: SystemMap): string {
  const whole = state.isSearching.value
    ? `${count(state.matches.value.length, 'element')} with "${clip(state.query.value, 40)}" in the name or id.`
    : overlay.summary;
  return state.scene.value ? scopedSummary(state.scene.value, state.marks.value, whole) : whole;
}
