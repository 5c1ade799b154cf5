/** The system map on its surface, with what its keys do. */
import { OutOfView } from '../OutOfView';
import { Surface } from '../Surface';
import { nextNode, type MapLayout } from './mapLayout';
import { MapPicture } from './MapPicture';
import { groupKey } from './scene';
import { focusSearch } from './Search';
import * as state from './state';

const SIDES = ['left', 'right', 'up', 'down'] as const;

export function MapCanvas({ layout }: { layout: MapLayout }) {
  const boxes = layout.nodes.map((node) => ({ ...node, count: 1 }));
  return (
    <Surface
      label="System map"
      viewport={state.viewport}
      picture={<MapPicture />}
      subject={groupKey(layout.scene.scope)}
      focusRequests={state.focusRequests.value}
      onKey={onKey}
      onPointerOff={() => (state.hoveredKey.value = undefined)}
      onBlankClick={state.stopTracing}
    >
      {SIDES.map((side) => (
        <OutOfView key={side} side={side} viewport={state.viewport} boxes={boxes} />
      ))}
    </Surface>
  );
}

/** The arrows move the focus. Every other key acts on the node that the details name. */
function onKey(key: string): boolean {
  const layout = state.layout.value;
  const focused = state.focusedNode.value;
  const node = state.activeNode.value;
  if (!layout || !focused || !node) return false;
  const next = nextNode(layout, focused, key);
  if (next) state.moveFocus(next);
  else if (key === 'Enter' || key === ' ') state.activate(node);
  else if (key === 'a' && node.kind === 'element' && !node.element.isAbsent) state.ask(node.element.id);
  else if (key === 'n') state.goToNextMarked();
  else if (key === '/') focusSearch();
  else if (key === 'Backspace') state.goUp();
  else if (key === 'Escape') state.stopTracing();
  else return false;
  return true;
}
