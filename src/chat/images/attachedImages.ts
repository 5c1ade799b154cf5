/** Takes images into the store and out of it. Each function rejects with a bad-parameters error for the user. */
import { open } from 'node:fs/promises';
import { errorMessage } from '../../base/errors';
import { imagesOf, MAX_IMAGE_BYTES, MAX_IMAGES, tooLargeMessage } from '../../protocol/images';
import type { ContextItem, ImageAttachment, UserEntry } from '../../protocol/transcript';
import type { ChatHost } from '../chatHost';
import type { ImageStore, StoredImage } from '../history/imageStore';
import { badRequest } from '../turn/blockers';
import { checkImage, isBinaryImage, SIGNATURE_BYTES } from './imageFormat';

export function addImage(host: ChatHost, name: string, bytes: Buffer): Promise<ImageAttachment> {
  return withStore(host, async (store) => {
    const id = await store.add(name, bytes, checkImage(name, bytes));
    return { kind: 'image', id, name };
  });
}

/** Resolves to undefined if the file is no image, or is one that can be read as text. */
export async function addImageFile(
  host: ChatHost,
  file: string,
  name: string,
): Promise<ImageAttachment | undefined> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(SIGNATURE_BYTES), { position: 0 });
    if (!isBinaryImage(buffer.subarray(0, bytesRead))) return undefined;
    const { size } = await handle.stat();
    if (size > MAX_IMAGE_BYTES) throw badRequest(tooLargeMessage(name, size));
    return await addImage(host, name, await handle.readFile());
  } finally {
    await handle.close();
  }
}

export function readImage(host: ChatHost, image: ImageAttachment): Promise<StoredImage> {
  return withStore(host, (store) => store.read(image));
}

/** Makes a message's images last as long as its chat. */
export async function keepImages(
  host: ChatHost,
  chatId: string,
  message: Pick<UserEntry, 'attachments' | 'context'>,
): Promise<void> {
  const images = imagesOf(message);
  if (images.length > MAX_IMAGES) {
    throw badRequest(
      `The message has ${images.length} images, over the limit of ${MAX_IMAGES}. Send the others in a second message.`,
    );
  }
  for (const image of images) await withStore(host, (store) => store.keep(chatId, image));
}

export function imageItem({ id, name }: ImageAttachment): ContextItem {
  return { kind: 'image', label: name, text: `The attached image ${name} follows.`, image: id };
}

async function withStore<T>(host: ChatHost, use: (store: ImageStore) => Promise<T>): Promise<T> {
  if (!host.history) throw badRequest('Images need a chat history to be kept in. Ask in the editor.');
  try {
    return await use(host.history.images);
  } catch (error) {
    throw badRequest(errorMessage(error));
  }
}
