import { useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../src/base/errors';
import type { Names } from './diagramSource';
import type { Picture } from './mermaid';
import { themeChanges } from './theme';

export type DrawnDiagram = Picture | { problem: string };

/** Draws Mermaid source in the editor's theme, and again when that changes. It is undefined at first. */
export function useDiagram(source: string, names?: Names, room?: number): DrawnDiagram | undefined {
  const [drawn, setDrawn] = useState<DrawnDiagram>();
  const theme = themeChanges.value;
  const namesKey = JSON.stringify([...(names ?? [])]);
  useEffect(() => {
    let isCurrent = true;
    void import('./mermaid')
      .then(({ draw }) => draw(source, names, room))
      .catch((error: unknown) => ({ problem: errorMessage(error).split('\n')[0] ?? '' }))
      .then((result) => isCurrent && setDrawn(result));
    return () => {
      isCurrent = false;
    };
  }, [source, theme, namesKey, room]);
  return drawn;
}
