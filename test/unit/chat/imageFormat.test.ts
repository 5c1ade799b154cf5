import { describe, expect, test } from 'vitest';
import { checkImage, isBinaryImage } from '../../../src/chat/images/imageFormat';
import { MAX_IMAGE_BYTES } from '../../../src/protocol/images';
import { HEIC, whiteboard } from '../../support/sampleImages';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const paddedTo = (length: number) => Buffer.concat([whiteboard('png')], length);

describe.each(['png', 'jpg', 'gif', 'webp'] as const)('a %s image', (format) => {
  const bytes = whiteboard(format);

  test('is told by its bytes, not its name', () => {
    expect(checkImage('notes.txt', bytes)).toBe(format);
  });

  test('may have bytes after its end', () => {
    expect(checkImage('a', Buffer.concat([bytes, latin1('\r\n')]))).toBe(format);
  });

  test('is refused wherever it is cut short', () => {
    for (let length = 12; length < bytes.length - 4; length += 7)
      expect(() => checkImage('a', bytes.subarray(0, length)), `at ${length}`).toThrow('a is damaged');
  });
});

test('the end of a JPEG’s own thumbnail is not taken for its end', () => {
  const photo = whiteboard('jpg');
  const header = Buffer.from([0xff, 0xe1, 0, 0]);
  header.writeUInt16BE(photo.length + 2, 2);
  const withThumbnail = Buffer.concat([photo.subarray(0, 2), header, photo, photo.subarray(2)]);
  expect(checkImage('a', withThumbnail)).toBe('jpg');
  expect(() => checkImage('a', withThumbnail.subarray(0, -100))).toThrow('damaged');
});

test('an image of exactly 5 MB is taken', () => {
  expect(checkImage('a', paddedTo(MAX_IMAGE_BYTES))).toBe('png');
});

test.each([
  ['is empty. Save or copy it again.', Buffer.alloc(0)],
  ['is a HEIC image, which agents do not take. Export it as JPEG or PNG.', HEIC],
  ['is an AVIF image', latin1('\0\0\0\x1cftypavif')],
  ['is a TIFF image', latin1('II*\0\x08\0\0\0')],
  ['is a BMP image', latin1('BM6\x10\0\0\0\0\0\0')],
  ['is an SVG drawing. Export it as PNG', latin1('<?xml version="1.0"?>\n<svg xmlns="x"/>')],
  ['is not a PNG, JPEG, GIF or WebP image.', latin1('%PDF-1.7')],
  ['is 5.1 MB, over the limit of 5 MB', paddedTo(MAX_IMAGE_BYTES + 1)],
])('board.png %s', (fault, bytes) => {
  expect(() => checkImage('board.png', bytes)).toThrow(`board.png ${fault}`);
});

test.each(['BMW fleet notes', '<svg/>', 'RIFF is a container', ''])('the text "%s" stays text', (text) => {
  expect(isBinaryImage(latin1(text))).toBe(false);
});
