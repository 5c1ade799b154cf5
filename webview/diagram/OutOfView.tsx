import { Icon } from '../shared/controls';
import { onScreen } from './camera';
import { centreOf, type Box } from './geometry';
import type { Viewport } from './viewport';

const SIDES = {
  left: { dx: -1, dy: 0, words: 'to the left' },
  right: { dx: 1, dy: 0, words: 'to the right' },
  up: { dx: 0, dy: -1, words: 'above' },
  down: { dx: 0, dy: 1, words: 'below' },
};

interface Props {
  side: keyof typeof SIDES;
  viewport: Viewport;
  /** Each with the number of things that it stands for. */
  boxes: (Box & { count: number })[];
}

/** Says that the picture goes on past one edge, as a cropped one can look complete, and pans there. */
export function OutOfView({ side, viewport, boxes }: Props) {
  const { width, height } = viewport.size.value;
  const { dx, dy, words } = SIDES[side];
  const camera = viewport.camera.value;
  const count = boxes
    .filter((box) => {
      const { x, y } = centreOf(onScreen(camera, box));
      return { left: x < 0, right: x > width, up: y < 0, down: y > height }[side];
    })
    .reduce((sum, box) => sum + box.count, 0);
  if (count === 0 || width === 0) return null;
  return (
    <button class={`out-of-view ${side}`} onClick={() => viewport.pan(-dx * width * 0.7, -dy * height * 0.7)}>
      <Icon name={`arrow-${side}`} /> {count} more {words}
    </button>
  );
}
