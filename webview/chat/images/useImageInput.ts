/** Takes images that are pasted or dropped anywhere on the page. */
import { useEffect, useState } from 'preact/hooks';
import { addImages, addPastedImages, addWorkspaceFiles, imageNotice } from './addImages';
import { holdsFiles, readPaste, workbenchPaths } from './transfers';

/** A drag reports its place at least every 350 ms, and the workbench can take it away with no last event. */
const DRAG_SILENCE_MS = 600;

/** Returns whether files are being dragged over the page. */
export function useImageInput(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const drag = (event: DragEvent) => {
      if (!event.dataTransfer || !holdsFiles(event.dataTransfer)) return;
      // Otherwise the workbench takes the drag, and opens the file in an editor.
      event.preventDefault();
      event.stopPropagation();
      event.dataTransfer.dropEffect = 'copy';
      setDragging(true);
      clearTimeout(timer);
      timer = window.setTimeout(() => setDragging(false), DRAG_SILENCE_MS);
    };
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer || !holdsFiles(event.dataTransfer)) return;
      event.preventDefault();
      setDragging(false);
      const files = [...event.dataTransfer.files];
      if (files.length > 0) addImages(files);
      else addWorkspaceFiles(workbenchPaths(event.dataTransfer));
    };

    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener('dragenter', drag, options);
    document.addEventListener('dragover', drag, options);
    document.addEventListener('drop', drop, options);
    document.addEventListener('paste', paste, options);
    return () => listening.abort();
  }, []);
  return isDragging;
}

function paste(event: ClipboardEvent): void {
  const isInOtherField = event.target instanceof Element && event.target.closest('input, vscode-text-field');
  if (!event.clipboardData || isInOtherField) return;
  const { files, linkedCount, hasText } = readPaste(event.clipboardData);
  if (files.length > 0 && !hasText) event.preventDefault();
  imageNotice.value =
    linkedCount > 0
      ? 'What you pasted only links to some of its pictures, so they are not attached. Copy and paste each by itself.'
      : undefined;
  addPastedImages(files);
}
