/** Decides which component a test is about. */
import { groupBy } from '../../base/collections';
import { baseName, folderOf } from '../../code/resolve/repository';
import type { Components } from './components';
import { increment, mostCounted, type MappedElement } from './mappedElement';
import type { Project, ProjectFile } from './project';
import { usagesOf } from './usage';

/** Each sign outweighs all those after it. */
const SCORES = { sameFolder: 1000, mirroredFolder: 100, namesake: 10 };

/** Tests that neither use nor lie beside any component are under `undefined`. */
export function groupByTestSubject(
  { index }: Project,
  tests: readonly ProjectFile[],
  componentOf: Components['componentOf'],
): Map<MappedElement | undefined, ProjectFile[]> {
  const neighbours = groupBy(componentOf.keys(), folderOf);
  const usedFiles = new Map(tests.map((test) => [test, usagesOf(index, test.path).map(({ file }) => file)]));
  const testCounts = new Map<MappedElement | undefined, number>();
  for (const files of usedFiles.values()) {
    for (const component of new Set(files.map((file) => componentOf.get(file))))
      increment(testCounts, component);
  }

  return groupBy(tests, (test) => {
    const files = usedFiles.get(test) ?? [];
    const beside = neighbours.get(folderOf(test.path)) ?? [];
    const candidates = groupBy([...files, ...beside], (file) => componentOf.get(file));
    const scores = new Map<MappedElement, number>();
    for (const [component, own] of candidates) {
      // A component that most tests use, as they do a shared type, says little about any one of them.
      const rarity = 1 / (testCounts.get(component) ?? tests.length);
      if (component) scores.set(component, scoreOfPlace(test.path, own) + rarity);
    }
    return mostCounted(scores)[0];
  });
}

function scoreOfPlace(test: string, files: readonly string[]): number {
  const folder = folderOf(test);
  const folderName = stemOf(folder);
  const name = stemOf(test);
  const score = (points: number, isSign: (file: string) => boolean) => (files.some(isSign) ? points : 0);
  return (
    score(SCORES.sameFolder, (file) => folderOf(file) === folder) +
    score(SCORES.mirroredFolder, (file) => [stemOf(folderOf(file)), stemOf(file)].includes(folderName)) +
    score(SCORES.namesake, (file) => stemOf(file) === name)
  );
}

/** `test_dock.py`, `DockTest.java` and `_dock.py` all give `dock`. */
function stemOf(path: string): string {
  const name = baseName(path).toLowerCase().replace(/\..*/, '');
  return name.replace(/^test_|(?<=.)_?tests?$/, '').replace(/[_-]/g, '');
}
