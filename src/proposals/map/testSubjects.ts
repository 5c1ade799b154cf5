/** Decides which component a test is about. */
import { groupBy } from '../../base/collections';
import { isTestPath } from '../../code/fileKinds';
import { baseName, folderOf, foldersAbove } from '../../code/resolve/repository';
import type { Components } from './components';
import { increment, mostCounted, type MappedElement } from './mappedElement';
import type { Project, ProjectFile } from './project';
import { usagesOf, type Usage } from './usage';

/** Each sign outweighs all those after it, and the imports, which score at most 1. */
const SCORES = {
  sameFolder: 1000,
  namesake: 100,
  mirroredFolder: 30,
  namedForImport: 10,
  importUnderNamesakeFolder: 4,
  nearNamesake: 2,
};
/** A shorter name begins a test's by chance too often. */
const MIN_TELLING_LENGTH = 4;

/** Tests that no import or folder ties to a component are under `undefined`. */
export function groupByTestSubject(
  project: Project,
  tests: readonly ProjectFile[],
  componentOf: Components['componentOf'],
): Map<MappedElement | undefined, ProjectFile[]> {
  const neighbours = groupBy(componentOf.keys(), folderOf);
  const mirroredBy = mirrorFinder(project, new Set(componentOf.values()));
  const usages = new Map(tests.map((test) => [test, usagesOf(project.index, test.path)]));
  const usedFiles = new Map([...usages].map(([test, used]) => [test, used.map(({ file }) => file)]));
  const componentsOf = (files: readonly string[]) => files.flatMap((file) => componentOf.get(file) ?? []);
  const testCounts = new Map<MappedElement, number>();
  for (const files of usedFiles.values()) {
    for (const component of new Set(componentsOf(files))) increment(testCounts, component);
  }

  return groupBy(tests, (test) => {
    const used = usedFiles.get(test) ?? [];
    const beside = neighbours.get(folderOf(test.path)) ?? [];
    const namesakes = [...used, ...beside].filter((file) => stemOf(file) === stemOf(test.path));
    // A package that re-exports its modules hides which of them a test imports.
    const nearNamesakes = [...new Set(used.map(folderOf))]
      .flatMap((folder) => neighbours.get(folder) ?? [])
      .filter((file) => stemOf(file) === stemOf(test.path));
    const scores = new Map<MappedElement, number>();
    for (const component of new Set(componentsOf(beside))) increment(scores, component, SCORES.sameFolder);
    for (const component of new Set(componentsOf(namesakes))) increment(scores, component, SCORES.namesake);
    for (const component of mirroredBy(test.path)) increment(scores, component, SCORES.mirroredFolder);
    const ofProduct = (usages.get(test) ?? []).filter(({ file }) => componentOf.has(file));
    for (const component of new Set(componentsOf(filesNamedBy(test.path, ofProduct))))
      increment(scores, component, SCORES.namedForImport);
    const underNamesake = used.filter((file) => file.split('/').includes(baseName(folderOf(test.path))));
    for (const component of new Set(componentsOf(underNamesake)))
      increment(scores, component, SCORES.importUnderNamesakeFolder);
    for (const component of new Set(componentsOf(nearNamesakes)))
      increment(scores, component, SCORES.nearNamesake);
    for (const component of componentsOf(used)) {
      // A component that most tests use, as they do a shared type, says little about any one of them.
      increment(scores, component, 1 / used.length / Math.sqrt(testCounts.get(component) ?? 1));
    }
    return mostCounted(scores)[0];
  });
}

/** `test_cart_store_limits.py` is named for `CartStore`, for cart/store.py or for cart.py. The longest name wins. */
function filesNamedBy(test: string, usages: readonly Usage[]): string[] {
  const matches = usages.flatMap(({ file, definition }) =>
    [
      stemOf(definition?.name ?? ''),
      stemOf(file),
      stemOf(folderOf(file)),
      stemOf(folderOf(file)) + stemOf(file),
    ]
      .filter((name) => name.length >= MIN_TELLING_LENGTH && stemOf(test).startsWith(name))
      .map(({ length }) => ({ file, length })),
  );
  const longest = Math.max(...matches.map(({ length }) => length));
  return matches.filter(({ length }) => length === longest).map(({ file }) => file);
}

/**
 * A test that reaches its subject through helpers, or as a process, still lies in a folder named after it.
 * The function returns that component, if the package that holds the test has exactly one of that name.
 */
function mirrorFinder(
  project: Project,
  components: ReadonlySet<MappedElement>,
): (test: string) => MappedElement[] {
  const placeOf = ({ sources }: MappedElement) => (sources.length === 1 ? (sources[0]?.file ?? '') : '');
  const byName = groupBy(components, (component) => stemOf(placeOf(component)));
  return (test) => {
    const folders = foldersAbove(project.sourcePath(test));
    const testFolders = folders.filter((folder) => isTestPath(`${folder}/`));
    const holder = folders[testFolders.length] ?? '';
    const candidates = testFolders.map((folder) =>
      (byName.get(stemOf(folder)) ?? []).filter(
        (each) => holder === '' || placeOf(each).startsWith(`${holder}/`),
      ),
    );
    return candidates.find(({ length }) => length === 1) ?? [];
  };
}

/** `test_dock.py`, `DockTest.java` and `_dock.py` all give `dock`. */
function stemOf(path: string): string {
  const name = baseName(path).toLowerCase().replace(/\..*/, '');
  return name.replace(/^test_|(?<=.)_?tests?$/, '').replace(/[_-]/g, '');
}
