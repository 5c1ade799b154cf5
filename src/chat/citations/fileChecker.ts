/** Holds the paths of an answer, with their lines, against the workspace. It remembers what it has seen. */
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { lazy } from '../../base/collections';
import { encodingOf } from '../../base/decodeText';
import { count } from '../../base/text';
import type { Name } from '../../protocol/references/names';
import { parsePath } from '../../protocol/references/paths';
import type { Reference, UncheckedReference } from '../../protocol/transcript';
import { isInside } from '../../workspace/location';
import type { WorkspaceFiles } from '../context/workspaceFiles';
import { PathEndings } from './pathEndings';

export type FileReference = Extract<Reference, { kind: 'file' }>;

/** It is empty for text that neither is a path nor claims to be one. */
export interface FileVerdict {
  reference?: FileReference;
  unchecked?: UncheckedReference;
  /** The symbol that remains to be looked for, in this absolute path. */
  symbol?: { file: string; symbol: string };
}

const MAX_COUNTED_BYTES = 20_000_000;

export class FileChecker {
  private readonly resolved = new Map<string, Promise<string | undefined>>();
  private readonly lineCounts = new Map<string, Promise<number | undefined>>();
  private readonly endings = lazy(() => PathEndings.list(this.files.bases));

  constructor(private readonly files: WorkspaceFiles) {}

  async check({ paths, claim }: Name): Promise<FileVerdict> {
    for (const text of paths) {
      const written = parsePath(text).path;
      const file = await this.resolve(written);
      if (file !== undefined) return this.checkPosition(text, written, file);
    }
    const claimed = paths.at(-1);
    if (claim === undefined || claimed === undefined) return {};

    const { path: written, line } = parsePath(claimed);
    const unchecked = (reason: string) => ({ unchecked: { text: claimed, reason } });
    const missing = {
      reference: { kind: 'file' as const, text: claimed, found: false, path: written, line },
    };
    const isAbsolute = path.win32.isAbsolute(written);
    if (isAbsolute || /^\.\.[\\/]/.test(written)) {
      const isInWorkspace =
        path.isAbsolute(written) && this.files.bases.some((base) => isInside(base, written));
      return isInWorkspace ? missing : unchecked('It does not lead into the workspace.');
    }

    const endings = await this.endings();
    for (const text of paths) {
      const [file, ...others] = endings.find(parsePath(text).path);
      if (file === undefined) continue;
      if (others.length > 0) return unchecked(`${others.length + 1} paths end this way.`);
      if (await this.resolve(file)) return this.checkPosition(text, this.files.label(file), file);
    }
    if (await this.resolve(`node_modules/${written}`))
      return unchecked('It is a file of an installed package.');
    if (!endings.isComplete) return unchecked('The workspace has too many files to search.');
    return claim === 'firm' ? missing : unchecked('No file has this name, but it may not be meant as one.');
  }

  private async checkPosition(text: string, shownPath: string, file: string): Promise<FileVerdict> {
    const { line, lastLine, symbol } = parsePath(text);
    const reference: FileReference = { kind: 'file', text, found: true, path: shownPath, line };
    if (lastLine !== undefined) {
      const lines = await this.countLines(file);
      if (lines === undefined)
        return { reference, unchecked: { text, reason: 'Its lines could not be counted.' } };
      if (line === 0 || lastLine > lines) {
        return { reference: { ...reference, found: false, reason: `The file has ${count(lines, 'line')}.` } };
      }
    }
    return { reference, symbol: symbol === undefined ? undefined : { file, symbol } };
  }

  private resolve(written: string): Promise<string | undefined> {
    const file = this.resolved.get(written) ?? this.files.resolve(written);
    this.resolved.set(written, file);
    return file;
  }

  private countLines(file: string): Promise<number | undefined> {
    const lines = this.lineCounts.get(file) ?? countLines(file).catch(() => undefined);
    this.lineCounts.set(file, lines);
    return lines;
  }
}

async function countLines(file: string): Promise<number | undefined> {
  const stats = await stat(file);
  if (!stats.isFile() || stats.size > MAX_COUNTED_BYTES) return undefined;
  const bytes = await readFile(file);
  // Only line breaks matter here, so a byte that does not decode does no harm.
  const lines = new TextDecoder(encodingOf(bytes)).decode(bytes).split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.length - 1 : lines.length;
}
