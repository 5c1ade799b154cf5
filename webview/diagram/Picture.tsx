/** The drawing itself. Whatever is in here, but for targets and the lit way, is also what gets exported. */
import { useComputed } from '@preact/signals';
import { layerTitle, type Diagram, type DiagramView } from '../../src/protocol/diagram';
import type { Staged } from '../../src/protocol/element';
import { Arrows, LitWay } from './Arrows';
import { HEADER_HEIGHT } from './columns';
import { BADGE_WIDTH, MIDDLE_LINE, PADDING, type Box, type Item, type Layout } from './layout';
import { measure } from './measure';
import { activate, diagram, focusedItem, focusedKey, hoveredKey, layout } from './state';
import { shorten, type TextStyle } from './text';

type Of<Kind> = { item: Extract<Item, { kind: Kind }> };

export function Picture() {
  if (!layout.value || !diagram.value) return null;
  const { frames, items, captions, arrows } = layout.value;
  const { view, root } = diagram.value;
  return (
    <g class="picture">
      <g aria-hidden="true">
        <Arrows arrows={arrows} />
        <LitWay />
        {captions.map((column) => (
          <text key={column.step} class="caption" x={column.x + 2} y={column.y}>
            {caption(column, view)}
          </text>
        ))}
        {frames.map((frame) => (
          <rect key={frame.group.key} class="frame" data-layer={frame.group.layer} rx={5} {...box(frame)} />
        ))}
      </g>
      {items.map((item) => (
        <ItemView key={item.key} item={item} root={root} />
      ))}
    </g>
  );
}

function caption({ step, count }: Layout['captions'][number], { mode }: DiagramView): string {
  if (mode === 'path') return `Step ${step}`;
  if (Math.abs(step) > 1) return `${Math.abs(step)} steps away · ${count}`;
  const [up, down] = mode === 'impact' ? ['Depends on it', 'It depends on'] : ['Links to it', 'It links to'];
  return `${step < 0 ? up : down} · ${count}`;
}

function ItemView({ item, root }: { item: Item; root: Diagram['root'] }) {
  const tabStop = useComputed(() => focusedItem.value?.key === item.key).value;
  const element = item.kind === 'group' ? undefined : item.node;
  // The editor reads this to offer its element commands on a right click.
  const menu = element && {
    webviewSection: 'element',
    preventDefaultContextMenuItems: true,
    root,
    id: element.id,
  };
  return (
    <g
      class={`item ${item.kind}`}
      role="button"
      tabindex={tabStop ? 0 : -1}
      aria-label={spokenName(item)}
      aria-expanded={item.kind === 'group' ? !item.group.folded : undefined}
      data-key={item.key}
      data-layer={item.kind === 'group' ? item.group.layer : item.node.layer}
      data-staged={element?.staged}
      data-vscode-context={menu && JSON.stringify(menu)}
      onClick={() => activate(item)}
      onFocus={() => (focusedKey.value = item.key)}
      onPointerMove={() => (hoveredKey.value = item.key)}
    >
      {item.kind === 'middle' && <Middle item={item} />}
      {item.kind === 'row' && <Row item={item} />}
      {item.kind === 'group' && <Header item={item} />}
      {item.kind === 'middle' ? (
        <rect class="target" rx={11} {...box(item, 4)} />
      ) : (
        <rect class="target" rx={4} {...box(item)} />
      )}
    </g>
  );
}

function spokenName(item: Item): string {
  if (item.kind === 'group') {
    const { layer, rows } = item.group;
    return `${layerTitle(layer)}, ${rows.length} ${rows.length === 1 ? 'element' : 'elements'}`;
  }
  const { name, layer, staged } = item.node;
  return [name, layerTitle(layer), ...(staged ? [`staged: ${staged}`] : [])].join(', ');
}

function Middle({ item }: Of<'middle'>) {
  const { y, width, node, lines } = item;
  const room = width - 2 * PADDING;
  const below = y + 39 + lines.length * MIDDLE_LINE;
  return (
    <>
      <rect class="card" rx={8} {...box(item)} />
      <text class="layer" x={0} y={y + 18}>
        {fitted(layerTitle(node.layer), room, 'label')}
      </text>
      {lines.map((line, index) => (
        <text key={index} class="name" x={0} y={y + 37 + index * MIDDLE_LINE}>
          {line}
        </text>
      ))}
      <text class="note" x={0} y={below - 2}>
        {fitted(node.type, room, 'label')}
      </text>
      {node.staged && <Badge staged={node.staged} x={0} y={below + 14} />}
    </>
  );
}

function Row({ item: { x, y, width, height, node } }: Of<'row'>) {
  const baseline = y + height / 2 + 4.5;
  return (
    <>
      <path class="rule" d={`M${x + 1} ${y}h${width - 2}`} />
      <text class="name" x={x + PADDING} y={baseline}>
        {fitted(node.name, width - 2 * PADDING - (node.staged ? BADGE_WIDTH : 0), 'name')}
      </text>
      {node.staged && <Badge staged={node.staged} x={x + width - PADDING} y={baseline} />}
    </>
  );
}

function Header({ item: { x, y, width, height, group } }: Of<'group'>) {
  const { layer, rows, folded } = group;
  const room = width - 2 * PADDING;
  const top = folded ? y + (height - 44) / 2 : y;
  const staged = rows.filter((row) => row.node.staged).length;
  const names = rows.slice(0, 8).map((row) => row.node.name);
  return (
    <>
      <rect class="band" rx={4.5} {...box({ x, y, width, height }, -0.5)} />
      <path class="twisty" d={folded ? `M${x + 11} ${top + 8}l4 4l-4 4` : `M${x + 9} ${top + 10}l4 4l4 -4`} />
      <text class="layer" x={x + PADDING + 13} y={top + 16.5}>
        {fitted(layerTitle(layer), room - 20 - measure(String(rows.length), 'title'), 'title')}
      </text>
      <text class="count" x={x + width - PADDING} y={top + 16.5}>
        {rows.length}
      </text>
      {folded && (
        <text class={staged ? 'badge' : 'note'} x={x + PADDING} y={top + HEADER_HEIGHT + 10}>
          {staged ? `${staged} staged` : fitted(names.join(', '), room, 'label')}
        </text>
      )}
    </>
  );
}

function Badge({ staged, x, y }: { staged: Staged; x: number; y: number }) {
  return (
    <text class="badge" x={x} y={y}>
      {staged}
    </text>
  );
}

const box = ({ x, y, width, height }: Box, grow = 0): Box => ({
  x: x - grow,
  y: y - grow,
  width: width + 2 * grow,
  height: height + 2 * grow,
});
const fitted = (text: string, width: number, style: TextStyle) =>
  shorten(text, width, (part) => measure(part, style));
