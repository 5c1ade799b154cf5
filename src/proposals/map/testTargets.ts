/** The test targets of a map: for each component, the tests that are about it. */
import { groupBy } from '../../base/collections';
import { some } from '../../base/text';
import { isTestPath } from '../../code/fileKinds';
import { baseName, folderOf } from '../../code/resolve/repository';
import type { Components } from './components';
import { countFiles } from './describeComponent';
import { idMaker, link, MAX_SOURCES, TEST_TARGET } from './mappedElement';
import type { MappedElement, MappedLink, MapSection } from './mappedElement';
import { commonFolder, weightOf, type Project, type ProjectFile } from './project';
import { groupByTestSubject } from './testSubjects';

const MAX_TEST_TARGETS = 22;
const MAX_UNLINKED_SUITES = 4;
const SUPPORT_FILE = /(^|\/)(fixtures?|testdata|__mocks__|support|helpers?)\/|(conftest|__init__)\.py$/;

interface Suite {
  readonly name: string;
  readonly files: readonly ProjectFile[];
  readonly component?: MappedElement;
}

export function mapTestTargets(project: Project, { componentOf }: Components): MapSection {
  const tests = project.testFiles.filter(({ path }) => isTestCase(project, path));
  const byComponent = groupByTestSubject(project, tests, componentOf);
  const linked = [...byComponent].flatMap(([component, files]) =>
    component ? [{ name: `${component.name} Tests`, files, component }] : [],
  );
  const allUnlinked = unlinkedSuites(project, byComponent.get(undefined) ?? []);
  const unlinked = largest(allUnlinked, MAX_UNLINKED_SUITES);
  const kept = [...largest(linked, MAX_TEST_TARGETS - unlinked.length), ...unlinked];
  const makeId = idMaker(TEST_TARGET);
  const elements: MappedElement[] = [];
  const links: MappedLink[] = [];
  for (const { name, files, component } of kept) {
    const names = some([...new Set(files.map(({ path }) => baseName(path)))], 4);
    const isOfPages = files.filter(({ path }) => /\.[jt]sx$/.test(path)).length > files.length / 2;
    const sources = sourcesOf(project, files, tests);
    const isCut = sources.length === MAX_SOURCES && files.length > MAX_SOURCES;
    const element: MappedElement = {
      op: 'add',
      ...TEST_TARGET,
      id: makeId(name),
      name,
      description: `${countFiles(files, 'test file')}: ${names}.${isCut ? ` Its sources are the ${MAX_SOURCES} longest.` : ''}`,
      // The spec requires a type, and has none for unit tests.
      attributes: { targetType: isOfPages ? 'ui-component' : 'integration-flow' },
      sources: sources.map((path) => ({ file: project.sourcePath(path) })),
    };
    elements.push(element);
    if (component) links.push(link(element, 'tests', component, `By the imports and folders of ${names}.`));
  }
  const omitted = [...linked, ...allUnlinked]
    .filter((suite) => !kept.includes(suite))
    .map(({ name }) => name);
  const warnings =
    omitted.length > 0 ? [`Left out, to keep to the largest groups of tests: ${some(omitted, 6)}.`] : [];
  return { elements, links, warnings };
}

/** What other tests import is a helper, unless it is named as a test. */
function isTestCase({ index }: Project, path: string): boolean {
  if (SUPPORT_FILE.test(path)) return false;
  return isTestPath(baseName(path)) || index.importersOf(path).length === 0;
}

/** Tests that import none of the product, as those that drive it from outside do, go by their outer folders. */
function unlinkedSuites(project: Project, files: readonly ProjectFile[]): Suite[] {
  const groups = groupBy(files, ({ path }) => folderOf(project.sourcePath(path)).split('/', 2).join('/'));
  return [...groups].map(([folder, group]) => ({ name: `Tests in ${folder || project.name}`, files: group }));
}

function largest(suites: readonly Suite[], most: number): Suite[] {
  return suites.toSorted((a, b) => weightOf(b.files) - weightOf(a.files)).slice(0, most);
}

/** A folder stands for its tests if it holds nothing else. Of very many scattered files, the longest are given. */
function sourcesOf(
  project: Project,
  files: readonly ProjectFile[],
  allTests: readonly ProjectFile[],
): string[] {
  const folder = commonFolder(files);
  const isInFolder = ({ path }: ProjectFile) => folder === '' || path.startsWith(`${folder}/`);
  const isExclusive =
    allTests.filter(isInFolder).length === files.length && !project.productFiles.some(isInFolder);
  if (isExclusive && files.length > 1) return [folder];
  const longest = files.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_SOURCES);
  return longest.map(({ path }) => path).sort();
}
