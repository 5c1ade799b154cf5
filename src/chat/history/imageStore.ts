/** The images of one workspace's chats: a folder for each chat, and one for those that no message has taken yet. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { errorMessage } from '../../base/errors';
import { MEDIA_TYPES, type ImageFormat } from '../../protocol/images';
import type { ImageAttachment } from '../../protocol/transcript';

export interface StoredImage {
  mediaType: string;
  bytes: Buffer;
}

/** An id is a file name: a hash of the bytes, and the format's ending. */
export const IMAGE_ID = /^[0-9a-f]{32}\.(?:png|jpg|gif|webp)$/;

/** No chat's id has a dot. */
const UNSENT = 'unsent.d';
const MAX_UNSENT_MS = 14 * 24 * 60 * 60_000;

export class ImageStore {
  constructor(private readonly folder: string) {}

  /** Stores an image for a message that is still being written, and returns its id. */
  async add(name: string, bytes: Buffer, format: ImageFormat): Promise<string> {
    const id = `${hashOf(bytes)}.${format}`;
    await this.write(UNSENT, { kind: 'image', id, name }, bytes);
    return id;
  }

  /** Looks in every chat's folder, as a draft moves between chats. Rejects if no copy is there and intact. */
  async read({ id, name }: ImageAttachment): Promise<StoredImage> {
    const [hash, format] = id.split('.') as [string, ImageFormat];
    let isDamaged = false;
    for await (const owner of this.owners()) {
      const file = path.join(this.folder, owner, id);
      const bytes = await readFile(file).catch(() => undefined);
      if (!bytes) continue;
      if (hashOf(bytes) === hash) return { bytes, mediaType: MEDIA_TYPES[format] };
      isDamaged = true;
    }
    throw new Error(
      `The stored copy of ${name} is ${isDamaged ? 'damaged' : 'missing'}. Attach the image again.`,
    );
  }

  /** Gives a chat its own copy of an image, which lasts as long as the chat. */
  async keep(chatId: string, image: ImageAttachment): Promise<void> {
    const { bytes } = await this.read(image);
    await this.write(chatId, image, bytes);
    await rm(path.join(this.folder, UNSENT, image.id), { force: true });
  }

  async deleteChat(chatId: string): Promise<void> {
    await rm(path.join(this.folder, chatId), { recursive: true, force: true });
  }

  /** Deletes the images that were attached two weeks ago or more, and belong to no chat that `isKept`. */
  async deleteUnused(isKept: (chatId: string) => Promise<boolean>): Promise<void> {
    const unsent = path.join(this.folder, UNSENT);
    for (const name of await namesIn(unsent)) {
      const file = path.join(unsent, name);
      if (await isOld(file)) await rm(file, { force: true });
    }
    for (const chatId of await this.chatIds()) {
      const isUnused = (await isOld(path.join(this.folder, chatId))) && !(await isKept(chatId));
      if (isUnused) await this.deleteChat(chatId);
    }
  }

  /** The chats are listed after the unsent folder was tried, so an image that `keep` moves meanwhile is found. */
  private async *owners(): AsyncGenerator<string> {
    yield UNSENT;
    yield* await this.chatIds();
  }

  private async chatIds(): Promise<string[]> {
    const names = await namesIn(this.folder);
    return names.filter((name) => name !== UNSENT);
  }

  /** A reader sees the whole file or none. */
  private async write(owner: string, { id, name }: ImageAttachment, bytes: Buffer): Promise<void> {
    const folder = path.join(this.folder, owner);
    const partial = path.join(folder, `${randomUUID()}.part`);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(partial, bytes, { mode: 0o600 });
      await rename(partial, path.join(folder, id));
    } catch (error) {
      await rm(partial, { force: true }).catch(() => undefined);
      throw new Error(
        `${name} cannot be saved in ${this.folder} (${errorMessage(error)}). Try again once that folder has space and can be written.`,
        { cause: error },
      );
    }
  }
}

function hashOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 32);
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

async function isOld(file: string): Promise<boolean> {
  const stats = await stat(file).catch(() => undefined);
  return stats !== undefined && Date.now() - stats.mtimeMs > MAX_UNSENT_MS;
}
