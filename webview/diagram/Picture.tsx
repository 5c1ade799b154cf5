/** The drawing itself. Whatever is in here, but for pointer targets and the highlighted path, is also what gets exported. */
import { useComputed } from '@preact/signals';
import { layerTitle, type Diagram } from '../../src/protocol/diagram';
import { count } from '../../src/base/text';
import { marksOf } from '../../src/protocol/element';
import { Arrows, HighlightedPath } from './Arrows';
import { badgesOf, groupBadge, type Badge } from './badges';
import { captionText } from './caption';
import { HEADER_HEIGHT } from './columns';
import { boxOf } from './geometry';
import { BADGE_LINE, badgeWidth, MIDDLE_LINE, PADDING, type Item } from './layout';
import { measure, shortenToFit } from './measure';
import { activate, diagram, focusedItem, hoveredKey, noteFocus, layout } from './state';
import { elementMenu } from './Surface';

type ItemProps<Kind> = { item: Extract<Item, { kind: Kind }> };

export function Picture() {
  if (!layout.value || !diagram.value) return null;
  const { frames, items, captions, arrows } = layout.value;
  const { view, root } = diagram.value;
  return (
    <g class="picture">
      <g aria-hidden="true">
        <Arrows arrows={arrows} />
        <HighlightedPath />
        {captions.map((column) => (
          <text key={column.step} class="caption" x={column.x + 2} y={column.y}>
            {captionText(column, view.mode)}
          </text>
        ))}
        {frames.map((frame) => (
          <rect key={frame.group.key} class="frame" data-layer={frame.group.layer} rx={5} {...boxOf(frame)} />
        ))}
      </g>
      {items.map((item) => (
        <ItemView key={item.key} item={item} root={root} />
      ))}
    </g>
  );
}

function ItemView({ item, root }: { item: Item; root: Diagram['root'] }) {
  const tabStop = useComputed(() => focusedItem.value?.key === item.key).value;
  const element = item.kind === 'group' ? undefined : item.node;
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
      data-vscode-context={element && elementMenu(root, element.id)}
      onClick={() => activate(item)}
      onFocus={() => noteFocus(item.key)}
      onPointerMove={() => (hoveredKey.value = item.key)}
    >
      {item.kind === 'middle' && <Middle item={item} />}
      {item.kind === 'row' && <DiagramRow item={item} />}
      {item.kind === 'group' && <Header item={item} />}
      {item.kind === 'middle' ? (
        <rect class="target" rx={11} {...boxOf(item, 4)} />
      ) : (
        <rect class="target" rx={4} {...boxOf(item)} />
      )}
    </g>
  );
}

function spokenName(item: Item): string {
  if (item.kind === 'group') {
    const { layer, rows } = item.group;
    return `${layerTitle(layer)}, ${count(rows.length, 'element')}`;
  }
  return [item.node.name, layerTitle(item.node.layer), ...marksOf(item.node)].join(', ');
}

function Middle({ item }: ItemProps<'middle'>) {
  const { y, width, node, lines } = item;
  const room = width - 2 * PADDING;
  const below = y + 39 + lines.length * MIDDLE_LINE;
  return (
    <>
      <rect class="card" rx={8} {...boxOf(item)} />
      <text class="layer" x={0} y={y + 18}>
        {shortenToFit(layerTitle(node.layer), room, 'label')}
      </text>
      {lines.map((line, index) => (
        <text key={index} class="name" x={0} y={y + 37 + index * MIDDLE_LINE}>
          {line}
        </text>
      ))}
      <text class="note" x={0} y={below - 2}>
        {shortenToFit(node.type, room, 'label')}
      </text>
      {badgesOf(node).map((badge, index) => (
        <BadgeView key={badge.kind} badge={badge} x={0} y={below + 14 + index * BADGE_LINE} />
      ))}
    </>
  );
}

function DiagramRow({ item: { x, y, width, height, node } }: ItemProps<'row'>) {
  const baseline = y + height / 2 + 4.5;
  const right = x + width - PADDING;
  const stagedWidth = badgeWidth({ ...node, sourceState: undefined }, measure);
  return (
    <>
      <path class="rule" d={`M${x + 1} ${y}h${width - 2}`} />
      <text class="name" x={x + PADDING} y={baseline}>
        {shortenToFit(node.name, width - 2 * PADDING - badgeWidth(node, measure), 'name')}
      </text>
      {badgesOf(node).map((badge) => (
        <BadgeView
          key={badge.kind}
          badge={badge}
          x={badge.kind === 'source' ? right - stagedWidth : right}
          y={baseline}
        />
      ))}
    </>
  );
}

function Header({ item: { x, y, width, height, group } }: ItemProps<'group'>) {
  const { layer, rows, folded } = group;
  const room = width - 2 * PADDING;
  const top = folded ? y + (height - 44) / 2 : y;
  const badge = groupBadge(rows.map((row) => row.node));
  const summaryY = top + HEADER_HEIGHT + 10;
  const names = rows.slice(0, 8).map((row) => row.node.name);
  return (
    <>
      <rect class="band" rx={4.5} {...boxOf({ x, y, width, height }, -0.5)} />
      <path class="twisty" d={folded ? `M${x + 11} ${top + 8}l4 4l-4 4` : `M${x + 9} ${top + 10}l4 4l4 -4`} />
      <text class="layer" x={x + PADDING + 13} y={top + 16.5}>
        {shortenToFit(layerTitle(layer), room - 20 - measure(String(rows.length), 'title'), 'title')}
      </text>
      <text class="count" x={x + width - PADDING} y={top + 16.5}>
        {rows.length}
      </text>
      {folded && badge && <BadgeView badge={badge} x={x + PADDING} y={summaryY} />}
      {folded && !badge && (
        <text class="note" x={x + PADDING} y={summaryY}>
          {shortenToFit(names.join(', '), room, 'label')}
        </text>
      )}
    </>
  );
}

function BadgeView({ badge, x, y }: { badge: Badge; x: number; y: number }) {
  return (
    <text class={`badge ${badge.kind}`} x={x} y={y}>
      {badge.text}
    </text>
  );
}
