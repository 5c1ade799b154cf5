/** The end of both toolbars: zoom and export. */
import type { ExportFormat } from '../../src/protocol/diagram';
import { Button, IconButton } from '../shared/controls';
import type { Box } from './geometry';
import { toSvg } from './svg';
import type { Viewport } from './viewport';

interface Props<Layout> {
  viewport: Viewport;
  layout: Layout | undefined;
  toMermaid: (layout: Layout) => string;
  onExport: (format: ExportFormat, text: string) => void;
}

export function PictureControls<Layout extends { bounds: Box }>(props: Props<Layout>) {
  const { viewport, layout, toMermaid, onExport } = props;
  const saveSvg = () => {
    const picture = document.querySelector<SVGElement>('.picture');
    if (picture && layout) onExport('svg', toSvg(picture, layout.bounds));
  };
  const copyMermaid = () => {
    if (layout) onExport('mermaid', toMermaid(layout));
  };
  return (
    <>
      <span class="zoom">
        <IconButton icon="zoom-out" label="Zoom out" onClick={() => viewport.zoomOut()} />
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => viewport.zoomIn()} />
        <IconButton icon="screen-full" label="Fit to window" onClick={() => viewport.fitAll()} />
      </span>
      <span class="exports">
        <Button secondary disabled={!layout} onClick={saveSvg}>
          Save SVG…
        </Button>
        <Button secondary disabled={!layout} onClick={copyMermaid}>
          Copy Mermaid
        </Button>
      </span>
    </>
  );
}
