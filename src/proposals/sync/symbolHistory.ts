/** Asks git what the code held while a lost source reference was still true, to tell a move from a namesake. */
import path from 'node:path';
import { pathsInRepository } from '../../analysis/absentPaths';
import type { LostSource } from '../../analysis/lostSources';
import type { ModelContext } from '../../analysis/modelContext';
import type { SourceReference } from '../../analysis/sourceStates';
import { locateSymbol } from '../../analysis/symbols/locateSymbol';
import { decodeText } from '../../base/decodeText';
import { MAX_SOURCE_BYTES } from '../../code/fileKinds';
import { GitError, type Git } from '../../workspace/git/git';
import { relativePath } from '../../workspace/location';

export class SymbolHistory {
  private readonly lastChanges = new Map<string, Promise<string | undefined>>();

  constructor(private readonly context: ModelContext) {}

  /** Whether `reference` was in the code before `lost` went. Returns false where history cannot tell. */
  async existedBefore(lost: LostSource, reference: SourceReference): Promise<boolean> {
    const { git } = this.context;
    if (!git) return false;
    try {
      const revision = await this.revisionBefore(git, lost);
      if (revision === undefined) return false;
      const paths = pathsInRepository(this.context, git.root, reference.file);
      const contents = await git.contents(revision, paths, MAX_SOURCE_BYTES);
      const bytes = [...contents.values()].find((content) => content instanceof Uint8Array);
      const text = bytes && decodeText(bytes);
      if (text === undefined || reference.symbol === undefined) return text !== undefined;
      return (await locateSymbol(reference.file, text, reference.symbol)).outcome === 'found';
    } catch (error) {
      if (error instanceof GitError) return false;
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
