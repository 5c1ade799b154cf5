/** The impact diagram on its surface, with what its keys and its pointer do. */
import { IconButton } from '../shared/controls';
import { onScreen } from './camera';
import { neighbour } from './navigation';
import { OutOfView } from './OutOfView';
import { Picture } from './Picture';
import * as state from './state';
import { focusItem, Surface } from './Surface';

const ACTIONS_WIDTH = 46;

export function Canvas() {
  const layout = state.layout.value;
  const groups = (layout?.frames ?? []).map((frame) => ({ ...frame, count: frame.group.rows.length }));
  return (
    <Surface
      label="Diagram"
      viewport={state.viewport}
      picture={<Picture />}
      subject={layout?.items[0]?.key}
      focusRequests={state.focusRequests.value}
      onKey={onKey}
      onPointerOff={unhover}
    >
      <HoverActions />
      <OutOfView side="left" viewport={state.viewport} boxes={groups} />
      <OutOfView side="right" viewport={state.viewport} boxes={groups} />
    </Surface>
  );
}

/** Beside the row and away from its arrow or, where there is no room, over the end of its name. */
function HoverActions() {
  const item = state.activeItem.value;
  if (item?.kind !== 'row' || item.key !== state.hoveredKey.value) return null;
  const { x, y, width, height } = onScreen(state.viewport.camera.value, item);
  const outside = item.step < 0 ? x - ACTIONS_WIDTH : x + width;
  const last = state.viewport.size.value.width - ACTIONS_WIDTH;
  const left = outside >= 0 && outside <= last ? outside : Math.min(x + width - ACTIONS_WIDTH, last);
  return (
    <div class="hover-actions" style={{ left: `${left}px`, top: `${y + height / 2}px` }}>
      <IconButton icon="target" label="Centre on this element" onClick={() => state.recentre(item.node.id)} />
      <IconButton
        icon="comment"
        label="Ask DrBot about this element"
        onClick={() => state.ask(item.node.id)}
      />
    </div>
  );
}

function unhover(): void {
  state.hoveredKey.value = undefined;
}

/** The arrows move the focus. Every other key acts on the item that the details name. */
function onKey(key: string): boolean {
  const layout = state.layout.value;
  const focused = state.focusedItem.value;
  const item = state.activeItem.value;
  if (!layout || !focused || !item) return false;
  const next = neighbour(layout, focused, key);
  if (next) {
    unhover();
    focusItem(next.key);
    state.viewport.reveal(next);
  } else if (key === 'Enter' || key === ' ') {
    focusItem(item.key);
    state.activate(item);
  } else if (key === 'c' && item.kind === 'row') state.recentre(item.node.id);
  else if (key === 'a' && item.kind !== 'group') state.ask(item.node.id);
  else if (key === 'Backspace') state.goBack();
  else return false;
  return true;
}
