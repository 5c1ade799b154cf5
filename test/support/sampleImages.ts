import { readFileSync } from 'node:fs';
import type { ImageFormat } from '../../src/protocol/images';
import { repositoryFile } from './pinnedAgents';
import type { ApiRequest } from './scriptedApi';

/** One small drawing, in each format that agents take. */
export function whiteboard(format: ImageFormat): Buffer {
  return readFileSync(repositoryFile(`test/fixtures/images/whiteboard.${format}`));
}

/** The start of a photo from a phone. */
export const HEIC = Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'latin1');

/** The images in all of a request's messages, as their media type and base64 data. */
export function imagesSent({ body }: ApiRequest): { media_type: string; data: string }[] {
  const blocks = body.messages.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
  return blocks.flatMap(({ source }) =>
    source ? [{ media_type: source.media_type, data: source.data }] : [],
  );
}
