/** Mermaid, loaded on first use. The result is shown as a picture, where no script, link or remote image works. */
import mermaid from 'mermaid';
import { turned, withNames, type Names } from './diagramSource';

mermaid.initialize({ startOnLoad: false, securityLevel: 'strict' });

export interface Picture {
  picture: string;
  width: number;
  height: number;
  /** The source with the names that were drawn, in the direction in which it was written. */
  source: string;
}

/** Less space between boxes, and text that wraps sooner. */
const COMPACT = {
  flowchart: { nodeSpacing: 16, rankSpacing: 28, padding: 8, wrappingWidth: 130, diagramPadding: 4 },
  sequence: { width: 72, actorMargin: 8, diagramMarginX: 2, wrap: true, wrapPadding: 4, mirrorActors: false },
};
/** A picture that is shrunk no further than this is still easy to read. */
const READABLE_SCALE = 0.85;

/** `room` is the width that the picture has. One that is too wide for it is drawn compactly, and turned if that helps. */
export async function draw(written: string, names: Names = new Map(), room = Infinity): Promise<Picture> {
  const fits = ({ width }: Picture) => width * READABLE_SCALE <= room;
  // A fault is reported in the source as it was written.
  const plain = await render(withNames(written, names)).catch(() => render(written));
  if (fits(plain)) return plain;
  const { source } = plain;
  const compact = await render(source, COMPACT);
  const otherWay = turned(source);
  if (fits(compact) || otherWay === undefined) return compact;
  const other = await render(otherWay, COMPACT);
  return other.width < compact.width ? { ...other, source } : compact;
}

async function render(source: string, layout?: typeof COMPACT): Promise<Picture> {
  const style = getComputedStyle(document.body);
  const color = (name: string) => style.getPropertyValue(`--vscode-${name}`).trim();
  const [text, background] = [color('editor-foreground'), color('editor-background')];
  const themeVariables = {
    darkMode: !document.body.className.includes('light'),
    background,
    primaryColor: background,
    secondaryColor: background,
    tertiaryColor: background,
    edgeLabelBackground: background,
    primaryTextColor: text,
    textColor: text,
    lineColor: text,
    primaryBorderColor: color('textLink-foreground'),
    fontFamily: style.fontFamily,
    fontSize: '13px',
  };
  const { svg, width, height } = await mermaid.render('diagram', source, {
    config: { theme: 'base', themeVariables, ...layout },
  });
  return { picture: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height, source };
}
