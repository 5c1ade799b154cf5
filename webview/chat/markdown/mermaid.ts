/** Mermaid, loaded on first use. The result is shown as a picture, where no script, link or remote image works. */
import mermaid from 'mermaid';

mermaid.initialize({ startOnLoad: false, securityLevel: 'strict' });

export async function draw(source: string): Promise<{ picture: string; width: number; height: number }> {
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
    config: { theme: 'base', themeVariables },
  });
  return { picture: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
}
