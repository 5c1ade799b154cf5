/** Gets stored images from the host as data URLs, the only kind of picture that the page may show. */
import { errorMessage } from '../../../src/base/errors';
import { damagedMessage } from '../../../src/protocol/images';
import type { ImageAttachment } from '../../../src/protocol/transcript';
import { host } from '../connection';

export type Picture = { url: string } | { error: string };

/** Twice the size at which it is drawn, for dense screens. */
const THUMBNAIL_PIXELS = 72;

/** Only thumbnails are kept. A photo decodes to tens of megabytes, so they are made one at a time. */
const thumbnails = new Map<string, string>();
let lastLoad: Promise<unknown> = Promise.resolve();

export function loadPicture(image: ImageAttachment): Promise<Picture> {
  return asPicture(readUrl(image));
}

export function loadThumbnail(image: ImageAttachment): Promise<Picture> {
  const load = async () => thumbnails.get(image.id) ?? makeThumbnail(image, await readUrl(image));
  const picture = lastLoad.then(() => asPicture(load()));
  lastLoad = picture;
  return picture;
}

/** Keeps and returns a square from the middle of the image at a data URL. Rejects if it does not decode. */
export async function makeThumbnail({ id, name }: ImageAttachment, url: string): Promise<string> {
  const source = new Image();
  source.src = url;
  await source.decode().catch(() => Promise.reject(new Error(damagedMessage(name))));
  const { naturalWidth: width, naturalHeight: height } = source;
  const side = Math.min(width, height);
  const canvas = document.createElement('canvas');
  canvas.width = THUMBNAIL_PIXELS;
  canvas.height = THUMBNAIL_PIXELS;
  const context = canvas.getContext('2d');
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(
    source,
    (width - side) / 2,
    (height - side) / 2,
    side,
    side,
    0,
    0,
    canvas.width,
    canvas.height,
  );
  const thumbnail = canvas.toDataURL();
  thumbnails.set(id, thumbnail);
  return thumbnail;
}

async function readUrl(attachment: ImageAttachment): Promise<string> {
  const { media_type, data } = await host.request('image.read', { attachment });
  return `data:${media_type};base64,${data}`;
}

function asPicture(loading: Promise<string>): Promise<Picture> {
  return loading.then(
    (url) => ({ url }),
    (error: unknown) => ({ error: errorMessage(error) }),
  );
}
