/** The drawing itself. All of it but the pointer targets and the traced lines is also what gets exported. */
import { useComputed } from '@preact/signals';
import { layerTitle } from '../../../src/protocol/diagram';
import { boxOf } from '../geometry';
import { measure, shortenToFit } from '../measure';
import { elementMenu } from '../Surface';
import { Lines, TracedLines } from './Lines';
import { DOT_PITCH, NODE_PADDING, TITLE_LINE_HEIGHT, type PlacedNode } from './mapLayout';
import { badgeOf, type Badge } from './marks';
import { activate, focusedNode, hoveredKey, layout, map, marks, noteFocus } from './state';

export function MapPicture() {
  if (!layout.value || !map.value) return null;
  const { scene, nodes, lines, captions, areLabelsLatent } = layout.value;
  const { root } = map.value;
  return (
    <g class={`picture map of-${scene.kind}s`} data-marked={marks.value.size > 0 ? '' : undefined}>
      <g class="lines" aria-hidden="true">
        <Lines lines={lines} hasLabels={!areLabelsLatent} />
      </g>
      <g aria-hidden="true">
        {captions.map(({ text, x, y, anchor }) => (
          <text key={text} class="caption" x={x} y={y} text-anchor={anchor}>
            {text}
          </text>
        ))}
      </g>
      {nodes.map((node) => (
        <NodeView key={node.key} node={node} root={root} />
      ))}
      <TracedLines layout={layout.value} />
    </g>
  );
}

function NodeView({ node, root }: { node: PlacedNode; root: string }) {
  const { key, kind, x, y, width, height, title, note, outsideLayers, titleLines = [title] } = node;
  const isTabStop = useComputed(() => focusedNode.value?.key === key).value;
  const badge = badgeOf(node, marks.value);
  const element = node.kind === 'element' ? node.element : undefined;
  const room = width - 2 * NODE_PADDING;
  const wrapHeight = (titleLines.length - 1) * TITLE_LINE_HEIGHT;
  const firstLine = y + (height - wrapHeight) / 2 - 3;
  const secondLine = firstLine + wrapHeight + 15;
  const isGroup = kind === 'layer' || kind === 'part';
  const share = badge && isGroup ? `${badge.total} of ${node.members.length}` : '';
  const titleRoom = share ? room - measure(share, 'label') - 4 : room;
  const spoken = [title, note, ...(badge ? [badge.label] : [])];
  if (outsideLayers.length > 0) spoken.push(`linked to ${outsideLayers.map(layerTitle).join(', ')}`);
  return (
    <g
      class={`item node ${kind}-node`}
      role="button"
      tabindex={isTabStop ? 0 : -1}
      aria-label={spoken.join(', ')}
      aria-disabled={element?.isAbsent}
      data-key={key}
      data-layer={node.layer}
      data-tone={badge?.tone}
      data-vscode-context={element && !element.isAbsent ? elementMenu(root, element.id) : undefined}
      onClick={() => activate(node)}
      onFocus={() => noteFocus(key)}
      onPointerMove={() => (hoveredKey.value = key)}
    >
      <rect class="tile" rx={5} {...boxOf(node)} />
      {titleLines.map((line, index) => (
        <text
          key={index}
          class={element ? 'name' : 'layer'}
          x={x + NODE_PADDING}
          y={firstLine + index * TITLE_LINE_HEIGHT}
        >
          {shortenToFit(line, titleRoom, element ? 'name' : 'title')}
        </text>
      ))}
      {share && (
        <text class="note" x={x + width - NODE_PADDING} y={firstLine} text-anchor="end">
          {share}
        </text>
      )}
      <text class={badge ? 'badge' : 'note'} x={x + NODE_PADDING} y={secondLine}>
        {secondText(node, badge, room - outsideLayers.length * DOT_PITCH)}
      </text>
      {badge && isGroup && <Share node={node} marked={badge.total} />}
      {outsideLayers.map((layer, index) => (
        <rect
          key={layer}
          class="dot"
          data-layer={layer}
          x={x + width - NODE_PADDING + 2 - (outsideLayers.length - index) * DOT_PITCH}
          y={secondLine - 7}
          width={7}
          height={7}
          rx={3.5}
        />
      ))}
      <rect class="target" rx={7} {...boxOf(node, 3)} />
    </g>
  );
}

/** A group's counts give way to a shorter one where they would be cut. */
function secondText({ kind, note }: PlacedNode, badge: Badge | undefined, room: number): string {
  const style = badge ? 'badge' : 'label';
  const full = badge?.label ?? note;
  if (kind === 'element' || measure(full, style) <= room) return shortenToFit(full, room, style);
  return shortenToFit(badge ? `${badge.total} marked` : note.replace(/ · .*/, ''), room, style);
}

/** How much of a group is marked, as a bar along its foot. */
function Share({ node, marked }: { node: PlacedNode; marked: number }) {
  const width = node.width - 2 * NODE_PADDING;
  const bar = { x: node.x + NODE_PADDING, y: node.y + node.height - 4.5, height: 2.5, rx: 1 };
  return (
    <>
      <rect class="share-track" {...bar} width={width} />
      <rect class="share" {...bar} width={Math.max(2, (width * marked) / node.members.length)} />
    </>
  );
}
