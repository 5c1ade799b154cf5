/** The labelled arrows between columns. */
import { curveThrough } from './geometry';
import { LABEL_MARGIN, type Arrow } from './layout';
import { measure } from './measure';
import { pathToMiddle } from './navigation';
import { routeTo } from './route';
import { activeItem, layout } from './state';
import { shorten } from './text';

const STAGED_SIGNS = { added: '+ ', updated: '', deleted: '− ' };

export function Arrows({ arrows }: { arrows: Arrow[] }) {
  return arrows.map((arrow, index) => {
    const { edge, bend, y, staged, indirect } = arrow;
    const label = (staged ? STAGED_SIGNS[staged] : '') + arrow.label;
    const room = Math.abs(edge - bend) - LABEL_MARGIN + (staged ? 12 : 1);
    return (
      <g key={index} class={indirect ? 'arrow indirect' : 'arrow'} data-staged={staged}>
        <path class="curve" d={curves(arrow)} />
        <path class="straight" d={`M${edge} ${y}H${bend}`} />
        {arrow.head !== 'none' && <path class="head" d={head(arrow)} />}
        <text x={(edge + bend) / 2} y={y - 4}>
          {shorten(label, room, (part) => measure(part, 'label'))}
        </text>
      </g>
    );
  });
}

/** The arrows from the item under the pointer or the focus to the middle, drawn over the other arrows. */
export function HighlightedPath() {
  if (!layout.value || !activeItem.value) return null;
  const arrows = pathToMiddle(layout.value, activeItem.value);
  return (
    <g class="highlight">
      <path d={arrows.map((arrow) => `M${arrow.edge} ${arrow.y}H${arrow.bend}${curves(arrow)}`).join('')} />
    </g>
  );
}

function curves(arrow: Arrow): string {
  return arrow.targets.map((target) => curveThrough(routeTo(arrow, target))).join('');
}

/** On the straight stretch, because heads at the far end would pile up where many arrows meet. */
function head(arrow: Arrow): string {
  const [tip, tail] = arrow.head === 'outward' ? [arrow.edge, arrow.bend] : [arrow.bend, arrow.edge];
  return `M${tip} ${arrow.y}l${Math.sign(tail - tip) * 7} -3.5v7z`;
}
