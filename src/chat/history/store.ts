/** The folder of one workspace's conversations. */
import { mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { errorMessage, systemCode } from '../../base/errors';
import { decodeHistory, encode, HEADER, type HistoryRecord, type Stored } from './format';
import { ImageStore } from './imageStore';

export type Listed = Stored & { id: string; modified: number };

const ENDING = '.jsonl';

export class HistoryStore {
  readonly images: ImageStore;
  private warned = false;

  constructor(
    private readonly folder: string,
    private readonly warn: (message: string) => void,
  ) {
    this.images = new ImageStore(path.join(folder, 'images'));
  }

  /** Newest first. */
  async list(): Promise<Listed[]> {
    const names = await readdir(this.folder).catch(() => []);
    const listed: Listed[] = [];
    for (const name of names.filter((name) => name.endsWith(ENDING))) {
      const id = name.slice(0, -ENDING.length);
      const [stored, stats] = await Promise.all([
        this.read(id),
        stat(path.join(this.folder, name)).catch(() => undefined),
      ]);
      if (stored && stats && !isEmpty(stored)) listed.push({ ...stored, id, modified: stats.mtimeMs });
    }
    return listed.sort((a, b) => b.modified - a.modified);
  }

  /** Returns undefined if there is no such conversation. */
  async read(id: string): Promise<Stored | undefined> {
    if (!isId(id)) return undefined;
    try {
      return decodeHistory(await readFile(this.fileOf(id), 'utf8'));
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '') ? undefined : { state: 'unreadable' };
    }
  }

  /**
   * Appends `records`, or `everything()` if the file is new or another window has deleted it. Says whether that
   * worked; only the first failure is shown to the user.
   */
  async append(id: string, records: HistoryRecord[], everything: () => HistoryRecord[]): Promise<boolean> {
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      const file = await open(this.fileOf(id), 'a', 0o600);
      try {
        const { size, atime, mtime } = await file.stat();
        // Less than a header is what a full disk leaves of a first write.
        const fresh = size < HEADER.length;
        if (fresh && size > 0) await file.truncate();
        const bytes = Buffer.from(fresh ? HEADER + encode(everything()) : encode(records));
        // One write in append mode is never interleaved with another window's.
        const { bytesWritten } = await file.write(bytes);
        if (bytesWritten < bytes.length) throw new Error('the disk is full');
        // The file's date is the chat's date, which a new title must not change.
        const onlyDetails = records.every(({ type }) => type === 'details');
        if (!fresh && onlyDetails) await file.utimes(atime, mtime).catch(() => undefined);
      } finally {
        await file.close();
      }
      return true;
    } catch (error) {
      if (!this.warned) {
        this.warn(
          `DrBot cannot save chat history in ${this.folder} (${errorMessage(error)}). The chat goes on, and is ` +
            'saved once that folder has space and can be written.',
        );
      }
      this.warned = true;
      return false;
    }
  }

  async delete(id: string): Promise<void> {
    if (!isId(id)) return;
    await rm(this.fileOf(id), { force: true });
    await this.images.deleteChat(id);
  }

  /** Deletes the old images that were never sent. Those of a chat that `list` gives are kept. */
  deleteUnusedImages(): Promise<void> {
    return this.images.deleteUnused(async (id) => {
      const stored = await this.read(id);
      return stored !== undefined && !isEmpty(stored);
    });
  }

  private fileOf(id: string): string {
    return path.join(this.folder, id + ENDING);
  }
}

function isEmpty(stored: Stored): boolean {
  return stored.state === 'readable' && stored.entries.length === 0 && !stored.details.unsent?.length;
}

/** An id comes from a page, and becomes a file name. */
function isId(id: string): boolean {
  return /^[\w-]+$/.test(id);
}
