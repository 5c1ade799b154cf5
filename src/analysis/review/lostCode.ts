/** The source references that a change breaks, each with the place its code moved to, if the change shows one. */
import path from 'node:path';
import { groupBy, lazy, memoize } from '../../base/collections';
import { stemOf } from '../../base/fileNames';
import { lastPart, type Definition } from '../../code/parsedFile';
import { isSourcePattern } from '../../model/sourcePath';
import { refOf } from '../../model/types';
import { statOf } from '../../workspace/disk';
import { renamedPath } from '../../workspace/git/pathHistory';
import { sourcesOf } from '../sourceStates';
import type { ChangedSource } from './changedSources';
import { addedDefinitions, type CodeChange } from './codeChange';
import { isNewFile, oldPathOf, type FileVersion, type FileVersions } from './fileVersions';
import { definitionOf, isRenamedCopy, MIN_SIMILARITY, similarity } from './likeness';
import { rangesOf, symbolChange } from './symbolChange';
import type { CodeGoneTodo, CodeReference, RepointTodo } from './todo';

/** `to.file` is from the top of the repository. */
type Fate = Pick<RepointTodo, 'to' | 'evidence'> | 'gone' | 'intact';

interface AddedDefinition {
  file: string;
  version: FileVersion;
  definition: Definition;
}

/** Each deleted file that a source names is compared with every new one. */
const MAX_FILES_COMPARED = 100;
/** Shorter files are alike by chance too often. */
const MIN_TELLING_FILE_LINES = 10;

export async function findLostCode(change: CodeChange): Promise<(RepointTodo | CodeGoneTodo)[]> {
  const { model, sourcePathOf } = change;
  const fates = new FateFinder(change);
  const lost = [];
  for (const changedSource of change.changedSources) {
    const folderFate = changedSource.kind === 'folder' ? await fates.ofFolder(changedSource) : 'intact';
    const fateOf = memoize((symbol: string | undefined) =>
      changedSource.kind === 'file' ? fates.ofReference(changedSource, symbol) : folderFate,
    );
    const current = changedSource.references.filter(({ element }) => model.resolve(element.id) === element);
    for (const [element, references] of groupBy(current, (reference) => reference.element)) {
      // The model and its base each list an element that the active changeset leaves alone.
      for (const source of new Set(references.map((reference) => reference.source))) {
        const fate = fateOf(source.symbol);
        if (fate !== 'intact') lost.push({ element, source, fate });
      }
    }
  }

  const goneByElement = groupBy(
    lost.filter(({ fate }) => fate === 'gone'),
    ({ element }) => element,
  );
  return lost.map(({ element, source: { file, symbol }, fate }) => {
    const subject = { element: refOf(element), source: withSymbol(file, symbol) };
    if (fate === 'gone') {
      const hasOtherSources = sourcesOf(element).length > (goneByElement.get(element)?.length ?? 0);
      return { kind: 'code-gone', ...subject, hasOtherSources };
    }
    return {
      kind: 'repoint',
      ...subject,
      to: { ...fate.to, file: sourcePathOf(fate.to.file) },
      evidence: fate.evidence,
    };
  });
}

class FateFinder {
  private readonly added = lazy(() =>
    [...this.change.versions.values()].flatMap((versions): AddedDefinition[] => {
      const { file, after } = versions;
      return after
        ? addedDefinitions(versions).map((definition) => ({ file: file.path, version: after, definition }))
        : [];
    }),
  );
  private readonly addedByName = lazy(() =>
    groupBy(this.added(), ({ definition }) => lastPart(definition.name)),
  );
  private readonly addedByFile = lazy(() => groupBy(this.added(), ({ file }) => file));
  private readonly newFilesByStem = lazy(() =>
    groupBy(this.change.files.filter(isNewFile), (file) => stemOf(file.path)),
  );
  private readonly newFilesByExtension = lazy(() =>
    groupBy(
      [...this.change.versions.values()].filter(({ file }) => isNewFile(file)),
      ({ file }) => path.extname(file.path),
    ),
  );
  private readonly newFilesByText = lazy(() =>
    groupBy(
      [...this.change.versions.values()].filter(({ file }) => isNewFile(file)),
      ({ after }) => after?.source.text,
    ),
  );

  constructor(private readonly change: CodeChange) {}

  ofReference({ path: named, files: [file] }: ChangedSource, symbol: string | undefined): Fate {
    if (!file) return 'intact';
    const versions = this.change.versions.get(file.path);
    const isRenamedAway = file.status === 'renamed' && named !== file.path.normalize();
    const isRemoved =
      symbol !== undefined && versions !== undefined && symbolChange(symbol, versions).change === 'removed';

    // A symbol that was only the old file's name is not lost with that name.
    if (isRemoved && isRenamedAway && versions.before?.locate(symbol).outcome !== 'found') {
      return { to: { file: file.path }, evidence: 'git' };
    }
    if (isRemoved)
      return (
        this.movedSymbol(symbol, versions) ??
        this.movedWithFile(symbol, versions) ??
        respeltSymbol(symbol, versions) ??
        'gone'
      );
    if (isRenamedAway) return { to: withSymbol(file.path, symbol), evidence: 'git' };
    if (file.status !== 'deleted') return 'intact';
    const moved = this.movedFile(file.path, versions?.before);
    if (moved) return { to: withSymbol(moved.file, symbol), evidence: moved.evidence };
    return (symbol === undefined ? undefined : this.addedNamesake(symbol)) ?? 'gone';
  }

  async ofFolder({ path: folder, files }: ChangedSource): Promise<Fate> {
    const { git, to } = this.change.comparison;
    const isInside = (file: string) => file.startsWith(`${folder}/`);
    const keepsFiles = files.some((file) => file.status !== 'deleted' && isInside(file.path));
    if (keepsFiles || isSourcePattern(folder)) return 'intact';
    const exists = to
      ? await git.hasFolder(to.commit, folder)
      : statOf(path.join(git.root, folder)) !== undefined;
    if (exists) return 'intact';
    const moves = files.flatMap((file): [string, string][] => {
      const newPath =
        file.status === 'renamed'
          ? file.path
          : this.movedFile(file.path, this.change.versions.get(file.path)?.before)?.file;
      return newPath === undefined ? [] : [[oldPathOf(file), newPath]];
    });
    const newFolder = renamedPath(folder, new Map(moves));
    if (newFolder === undefined) return 'gone';
    return {
      to: { file: newFolder },
      evidence: files.some(({ status }) => status === 'renamed') ? 'git' : 'name',
    };
  }

  /** git sees no rename where the new file is untracked, or was rewritten as it moved. */
  private movedFile(oldPath: string, before: FileVersion | undefined) {
    const copy = before?.source.text.trim()
      ? onlyOne(this.newFilesByText().get(before.source.text))
      : undefined;
    if (copy) return { file: copy.file.path, evidence: 'content' as const };
    const namesakes = (this.newFilesByStem().get(stemOf(oldPath)) ?? []).filter((file) => {
      const after = this.change.versions.get(file.path)?.after;
      if (!before || !after) return path.posix.basename(file.path) === path.posix.basename(oldPath);
      return similarity(before.source.lines(), after.source.lines()) >= MIN_SIMILARITY / 2;
    });
    const namesake = onlyOne(namesakes);
    if (namesake) return { file: namesake.path, evidence: 'name' as const };
    const edited = before && this.editedCopy(before);
    return edited && { file: edited.file.path, evidence: 'content' as const };
  }

  private editedCopy({ source }: FileVersion): FileVersions | undefined {
    const newFiles = this.newFilesByExtension().get(path.extname(source.file)) ?? [];
    if (newFiles.length > MAX_FILES_COMPARED || source.lines().length < MIN_TELLING_FILE_LINES)
      return undefined;
    return onlyOne(
      newFiles.filter(
        ({ after }) => after && similarity(source.lines(), after.source.lines()) >= MIN_SIMILARITY,
      ),
    );
  }

  /** For a symbol that is no definition, such as a route or a key. */
  private movedWithFile(symbol: string, { file, before }: FileVersions): Fate | undefined {
    const moved = file.status === 'deleted' ? this.movedFile(file.path, before) : undefined;
    if (!moved) return undefined;
    const after = this.change.versions.get(moved.file)?.after;
    const isThere = !after || rangesOf(after, symbol) !== undefined;
    return isThere ? { to: withSymbol(moved.file, symbol), evidence: moved.evidence } : undefined;
  }

  private movedSymbol(symbol: string, { file, before }: FileVersions): Fate | undefined {
    const old = before && definitionOf(before, symbol);
    if (!before || !old) return undefined;
    const isAlike = ({ version, definition }: AddedDefinition) =>
      isRenamedCopy(before, old, version, definition);

    const namesakes = this.addedByName().get(lastPart(old.name)) ?? [];
    const namesake =
      onlyOne(namesakes.filter(({ definition }) => definition.name === old.name)) ??
      onlyOne(namesakes.filter(isAlike));
    if (namesake) return { to: withSymbol(namesake.file, namesake.definition.name), evidence: 'name' };
    const renamed = onlyOne(this.addedByFile().get(file.path)?.filter(isAlike));
    return renamed && { to: withSymbol(renamed.file, renamed.definition.name), evidence: 'content' };
  }

  /** For a deleted file that cannot be read, or did not have the symbol. */
  private addedNamesake(symbol: string): Fate | undefined {
    const namesake = onlyOne(
      this.addedByName()
        .get(lastPart(symbol))
        ?.filter(({ definition }) => definition.name === symbol),
    );
    return namesake && { to: withSymbol(namesake.file, symbol), evidence: 'name' };
  }
}

/** The same name in another style or under another parent, as when a package moves among a manifest's lists. */
function respeltSymbol(symbol: string, { file, before, after }: FileVersions): Fate | undefined {
  const location = after?.locate(symbol);
  const nearest = location && 'nearest' in location ? location.nearest : undefined;
  // A namesake that was there all along is other code.
  if (nearest?.likeness !== 'same' || before?.locate(nearest.name).outcome === 'found') return undefined;
  return { to: withSymbol(file.path, nearest.name), evidence: 'name' };
}

function onlyOne<Item>(items: readonly Item[] = []): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function withSymbol(file: string, symbol: string | undefined): CodeReference {
  return symbol === undefined ? { file } : { file, symbol };
}
