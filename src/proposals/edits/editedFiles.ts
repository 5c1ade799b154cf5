/** The files that a proposal edits, each read once. */
import path from 'node:path';
import { statOf, readContent } from '../../workspace/disk';
import { relativePath, type ModelLocation } from '../../workspace/location';
import { TextFile } from '../text/textFile';

/** `before` is undefined for a new file, and `after` for one that is deleted. */
export interface FileWrite {
  /** Relative to the model's root, with forward slashes. */
  file: string;
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
}

/** Why nothing can be written. The message names the next step. */
export class WriteRefusal extends Error {
  override readonly name = 'WriteRefusal';
}

export class EditedFiles {
  /** The manifest, relative to the root. */
  readonly manifest: string;
  private readonly files = new Map<string, TextFile>();

  constructor(private readonly location: ModelLocation) {
    this.manifest = relativePath(location.root, location.manifest);
  }

  exists(file: string): boolean {
    return statOf(path.join(this.location.root, file)) !== undefined;
  }

  /** A new file gets the manifest's line endings. */
  open(file: string): TextFile {
    let text = this.files.get(file);
    if (!text) {
      const lineEnding = file === this.manifest ? undefined : this.open(this.manifest).newLine;
      text = new TextFile(this.exists(file) ? this.read(file) : undefined, lineEnding);
      this.files.set(file, text);
    }
    return text;
  }

  /** A file with nothing left in it is deleted. The manifest is last, as a new model is found by it. */
  writes(): FileWrite[] {
    const edited = [...this.files].filter(([, text]) => text.isEdited);
    return edited
      .sort(([a], [b]) => Number(a === this.manifest) - Number(b === this.manifest))
      .map(([file, text]) => ({
        file,
        before: text.before,
        after: text.editedText().trim() === '' ? undefined : text.editedBytes(),
      }));
  }

  private read(file: string): Uint8Array {
    const content = readContent(path.join(this.location.root, file));
    if ('failure' in content) throw new WriteRefusal(`${file}: ${content.failure}`);
    return content;
  }
}
