/** Asks git what the code held while a lost source reference was still true, to tell a move from a namesake. */
import path from 'node:path';
import { pathsInRepository } from '../../analysis/absentPaths';
import type { LostSource } from '../../analysis/lostSources';
import type { ModelContext } from '../../analysis/modelContext';
import { versionOf } from '../../analysis/review/fileVersions';
import { certainRename } from '../../analysis/review/likeness';
import type { SourceReference } from '../../analysis/sourceStates';
import { readSource } from '../../analysis/symbolCache';
import { locateSymbol } from '../../analysis/symbols/locateSymbol';
import { decodeText } from '../../base/decodeText';
import { MAX_SOURCE_BYTES } from '../../code/fileKinds';
import type { Definition } from '../../code/parsedFile';
import { GitError, type Git } from '../../workspace/git/git';
import { relativePath } from '../../workspace/location';

export class SymbolHistory {
  private readonly lastChanges = new Map<string, Promise<string | undefined>>();

  constructor(private readonly context: ModelContext) {}

  /** Whether `reference` was in the code before `lost` went. Returns false where history cannot tell. */
  async existedBefore(lost: LostSource, reference: SourceReference): Promise<boolean> {
    const text = await this.textBefore(lost, reference.file);
    if (text === undefined || reference.symbol === undefined) return text !== undefined;
    return (await locateSymbol(reference.file, text, reference.symbol)).outcome === 'found';
  }

  /** The definition in `file` that has the lines which the lost symbol had, if history leaves no doubt. */
  async renamedTo(lost: LostSource, file: string): Promise<Definition | undefined> {
    const { git, sources, location } = this.context;
    const { symbol, file: oldFile } = lost.source;
    const absolute = sources.resolve(file);
    if (!git || symbol === undefined || absolute === undefined) return undefined;
    const text = readSource(absolute, [git.root, location.root]);
    if (typeof text !== 'string') return undefined;
    const before = await versionOf(oldFile, await this.textBefore(lost, oldFile));
    const after = before && (await versionOf(file, text));
    return before && after && certainRename(before, after, symbol);
  }

  private async textBefore(lost: LostSource, file: string): Promise<string | undefined> {
    const { git } = this.context;
    if (!git) return undefined;
    try {
      const revision = await this.revisionBefore(git, lost);
      if (revision === undefined) return undefined;
      const paths = pathsInRepository(this.context, git.root, file);
      const contents = await git.contents(revision, paths, MAX_SOURCE_BYTES);
      const bytes = [...contents.values()].find((content) => content instanceof Uint8Array);
      return bytes && decodeText(bytes);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** For a file, the commit before its removal. For a symbol, the last that changed the element's own file. */
  private async revisionBefore(
    git: Git,
    { element, removedBy, wasTracked }: LostSource,
  ): Promise<string | undefined> {
    if (removedBy) return `${removedBy.sha}^`;
    if (wasTracked) return 'HEAD';
    const modelFile = relativePath(git.root, path.resolve(this.context.location.root, element.file));
    const sha =
      this.lastChanges.get(modelFile) ?? git.lastChange([modelFile]).then((change) => change?.commit.sha);
    this.lastChanges.set(modelFile, sha);
    return sha;
  }
}
