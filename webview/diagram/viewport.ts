/** The part of a picture that is on screen. */
import { batch, computed, signal } from '@preact/signals';
import { fit, fitLegibly, onScreen, pan, reveal, zoom, type Camera, type Size } from './camera';
import { overlaps, type Box } from './geometry';

const ZOOM_STEP = 1.25;

export class Viewport {
  readonly size = signal<Size>({ width: 0, height: 0 });
  /** Unset until the user pans or zooms, so that until then the picture follows the size of the panel. */
  readonly chosenCamera = signal<Camera>();
  readonly camera = computed((): Camera => {
    const bounds = this.bounds();
    return (
      this.chosenCamera.value ?? (bounds ? fitLegibly(bounds, this.size.value) : { x: 0, y: 0, scale: 1 })
    );
  });

  constructor(
    private readonly bounds: () => Box | undefined,
    private readonly focusedBox: () => Box | undefined,
  ) {}

  /** The focused item stays in view if it was, as when a definition opens beside the picture. */
  resize(size: Size): void {
    if (size.width === 0 || size.height === 0) return;
    const focused = this.focusedBox();
    const screen = { x: 0, y: 0, ...this.size.value };
    const wasInView = focused && screen.width > 0 && overlaps(onScreen(this.camera.value, focused), screen);
    batch(() => {
      this.size.value = size;
      if (wasInView) this.reveal(focused);
    });
  }

  reveal(box: Box): void {
    const before = this.camera.value;
    const after = reveal(before, box, this.size.value);
    if (Math.hypot(after.x - before.x, after.y - before.y) >= 1) this.chosenCamera.value = after;
  }

  pan(dx: number, dy: number): void {
    this.chosenCamera.value = pan(this.camera.value, dx, dy);
  }

  zoomBy(factor: number, x = this.size.value.width / 2, y = this.size.value.height / 2): void {
    this.chosenCamera.value = zoom(this.camera.value, factor, x, y);
  }

  zoomIn(): void {
    this.zoomBy(ZOOM_STEP);
  }

  zoomOut(): void {
    this.zoomBy(1 / ZOOM_STEP);
  }

  fitAll(): void {
    const bounds = this.bounds();
    if (bounds) this.chosenCamera.value = fit(bounds, this.size.value);
  }

  reset(): void {
    this.chosenCamera.value = undefined;
  }
}
