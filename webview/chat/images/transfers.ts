/** Reads what a paste or a drop holds. */

/** The workbench lists every dragged file under this type, and only the first under the standard one. */
const WORKBENCH_URIS = 'application/vnd.code.uri-list';

export interface Pasted {
  files: File[];
  /** How many pictures the copied document only links to. */
  linkedCount: number;
  /** False if the clipboard's text only names the files. */
  hasText: boolean;
}

export function readPaste(clipboard: DataTransfer): Pasted {
  const text = clipboard.getData('text/plain').trim();
  const html = clipboard.getData('text/html');
  const files = [...clipboard.files];
  const namesFile = (line: string) =>
    files.some(({ name }) => name !== '' && line.split(/[\\/]/).at(-1) === name);
  const hasText = text !== '' && !text.split(/[\r\n]+/).every(namesFile);
  const sources = pictureSources(html);
  const embedded = sources.flatMap(embeddedFile);
  if (embedded.length > 0 && (hasText || files.length === 0))
    return { files: embedded, linkedCount: sources.length - embedded.length, hasText };
  // An office program adds a picture of the copied text itself.
  const isOnlyText = hasText && html !== '' && sources.length === 0;
  if (isOnlyText) return { files: [], linkedCount: 0, hasText };
  return { files, linkedCount: files.length > 0 ? 0 : sources.length, hasText };
}

export function holdsFiles({ types }: DataTransfer): boolean {
  return types.includes('Files') || types.includes(WORKBENCH_URIS);
}

/** The paths of the files that were dragged from the Explorer or from a tab. */
export function workbenchPaths(transfer: DataTransfer): string[] {
  const uris = transfer.getData(WORKBENCH_URIS).split(/\r?\n/);
  return uris
    .filter((uri) => URL.canParse(uri))
    .map((uri) => decodeURIComponent(new URL(uri).pathname).replace(/^\/(?=[a-z]:)/i, ''));
}

/** A parsed document is inert: it loads and runs nothing. */
function pictureSources(html: string): string[] {
  if (!/<img\s/i.test(html)) return [];
  const { images } = new DOMParser().parseFromString(html, 'text/html');
  return [...images].map((image) => image.getAttribute('src') ?? '');
}

function embeddedFile(source: string): File[] {
  const header = /^data:(image\/(?:png|jpeg|gif|webp));base64,/.exec(source);
  if (!header) return [];
  try {
    const bytes = Uint8Array.from(atob(source.slice(header[0].length)), (byte) => byte.charCodeAt(0));
    return [new File([bytes], '', { type: header[1] })];
  } catch {
    return [];
  }
}
