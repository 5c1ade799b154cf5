import { Icon } from '../shared/controls';
import { onScreen, pan } from './camera';
import { camera, chosenCamera, layout, size } from './state';

/** Says that the picture goes on past one edge, as a cropped one can look complete, and pans there. */
export function OutOfView({ side }: { side: -1 | 1 }) {
  const { width } = size.value;
  const count = (layout.value?.frames ?? [])
    .filter((frame) => {
      const shown = onScreen(camera.value, frame);
      const centre = shown.x + shown.width / 2;
      return side < 0 ? centre < 0 : centre > width;
    })
    .reduce((sum, { group }) => sum + group.rows.length, 0);
  if (count === 0 || width === 0) return null;
  const way = side < 0 ? 'left' : 'right';
  return (
    <button
      class={`out-of-view ${way}`}
      onClick={() => (chosenCamera.value = pan(camera.value, -side * width * 0.7, 0))}
    >
      <Icon name={`arrow-${way}`} /> {count} more to the {way}
    </button>
  );
}
