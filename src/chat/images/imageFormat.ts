/** Tells an image's format by its bytes, and refuses what an agent could not look at. */
import {
  damagedMessage,
  MAX_IMAGE_BYTES,
  notAnImageMessage,
  tooLargeMessage,
  type ImageFormat,
} from '../../protocol/images';

/** Enough of a file's start to tell its format. */
export const SIGNATURE_BYTES = 1024;

interface Format {
  format: ImageFormat;
  /** Matches the first bytes, read as Latin-1. */
  signature: RegExp;
  /** Whether the file reaches the end that its format calls for. Claude Code drops one that does not, unannounced. */
  isWhole: (bytes: Buffer) => boolean;
}

/* eslint-disable no-control-regex -- Signatures are binary. */
const FORMATS: Format[] = [
  { format: 'png', signature: /^\x89PNG\r\n\x1a\n/, isWhole: (bytes) => bytes.includes('\0\0\0\0IEND') },
  { format: 'jpg', signature: /^\xff\xd8\xff/, isWhole: isWholeJpeg },
  { format: 'gif', signature: /^GIF8[79]a/, isWhole: (bytes) => bytes.subarray(-64).includes('\0;') },
  {
    format: 'webp',
    signature: /^RIFF[^]{4}WEBP/,
    isWhole: (bytes) => bytes.length > 20 && bytes.readUInt32LE(4) + 8 <= bytes.length,
  },
];

const OTHER_BINARY_FORMATS: [string, RegExp][] = [
  ['an AVIF', /^\0[^]{3}ftypavi[fs]/],
  ['a HEIC', /^\0[^]{3}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)/],
  ['a TIFF', /^(?:II\*\0|MM\0\*)/],
  ['a BMP', /^BM[^]{4}\0{4}/],
];
/* eslint-enable no-control-regex */

/** Whether these first bytes begin an image that is not text, in a format that agents take or not. */
export function isBinaryImage(bytes: Buffer): boolean {
  const start = startOf(bytes);
  return FORMATS.some(({ signature }) => signature.test(start)) || otherFormatOf(start) !== undefined;
}

/** Throws an error that names the file, its fault and the next step. */
export function checkImage(name: string, bytes: Buffer): ImageFormat {
  if (bytes.length === 0) throw new Error(`${name} is empty. Save or copy it again.`);
  const start = startOf(bytes);
  const known = FORMATS.find(({ signature }) => signature.test(start));
  if (!known) throw new Error(unsupportedMessage(name, start));
  if (bytes.length > MAX_IMAGE_BYTES) throw new Error(tooLargeMessage(name, bytes.length));
  if (!known.isWhole(bytes)) throw new Error(damagedMessage(name));
  return known.format;
}

function unsupportedMessage(name: string, start: string): string {
  const other = otherFormatOf(start);
  if (other) return `${name} is ${other} image, which agents do not take. Export it as JPEG or PNG.`;
  if (/<svg[\s>]/.test(start))
    return `${name} is an SVG drawing. Export it as PNG, or put it in the workspace and attach its text with @.`;
  return notAnImageMessage(name);
}

function otherFormatOf(start: string): string | undefined {
  return OTHER_BINARY_FORMATS.find(([, signature]) => signature.test(start))?.[0];
}

function startOf(bytes: Buffer): string {
  return bytes.toString('latin1', 0, SIGNATURE_BYTES);
}

const START_OF_SCAN = 0xda;
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);

/** The headers may hold a thumbnail with an end of its own, and a phone may put a video after the real end. */
function isWholeJpeg(bytes: Buffer): boolean {
  let at = 2;
  while (at + 4 <= bytes.length) {
    const marker = bytes[at + 1];
    const isPadding = bytes[at] !== 0xff || marker === 0xff;
    if (isPadding) at++;
    else if (marker === START_OF_SCAN) return bytes.includes(END_OF_IMAGE, at);
    else at += 2 + bytes.readUInt16BE(at + 2);
  }
  return false;
}
