import { useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../src/base/errors';
import { themeChanges } from './theme';

export type DrawnDiagram = { picture: string; width: number; height: number } | { problem: string };

/** Draws Mermaid source in the editor's theme, and again when that changes. It is undefined at first. */
export function useDiagram(source: string): DrawnDiagram | undefined {
  const [drawn, setDrawn] = useState<DrawnDiagram>();
  const theme = themeChanges.value;
  useEffect(() => {
    import('./mermaid')
      .then(({ draw }) => draw(source))
      .then(setDrawn, (error: unknown) => setDrawn({ problem: errorMessage(error).split('\n')[0] ?? '' }));
  }, [source, theme]);
  return drawn;
}
