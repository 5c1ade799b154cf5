/** The components of a map, and the links that imports show between them. */
import { compareText, groupBy } from '../../base/collections';
import { count } from '../../base/text';
import { nameParts } from './componentNames';
import { describeComponent } from './describeComponent';
import type { PackageManifest } from './manifests';
import { COMPONENT, idMaker, increment, link, MAX_SOURCES, mostCounted } from './mappedElement';
import type { MappedElement, MappedLink, MapSection } from './mappedElement';
import { partition, type Part } from './partition';
import type { Project } from './project';
import { usagesOf, type Usage } from './usage';

export interface Components extends MapSection {
  /** By the path of each of its files. */
  readonly componentOf: ReadonlyMap<string, MappedElement>;
  /** How many of the weakest links were left out. */
  readonly omittedLinks: number;
}

const MAX_LINKS = 200;

/** A use by one component of another. */
interface Crossing {
  readonly from: Part;
  readonly to: Part;
  readonly importer: string;
  readonly usage: Usage;
}

export function mapComponents(project: Project, manifests: readonly PackageManifest[]): Components {
  const parts = partition(project.productFiles, new Set(manifests.map(({ folder }) => folder)));
  parts.sort((a, b) => compareText(a.paths[0] ?? '', b.paths[0] ?? ''));
  const crossings = findCrossings(parts, project);
  const crossingsInto = groupBy(crossings, ({ to }) => to);
  const makeId = idMaker(COMPONENT);
  const elements = new Map<Part, MappedElement>();
  for (const [part, name] of nameParts(parts, project)) {
    const paths = part.paths.length > MAX_SOURCES ? [part.folder] : part.paths;
    elements.set(part, {
      op: 'add',
      ...COMPONENT,
      id: makeId(name),
      name,
      description: describeComponent(part, mostUsedNames(crossingsInto.get(part) ?? []), project, manifests),
      attributes: { type: 'internal' },
      sources: paths.map((path) => ({ file: project.sourcePath(path) })),
    });
  }
  const links = strongestFirst(crossings, elements, project);
  return {
    elements: [...elements.values()],
    links: links.slice(0, MAX_LINKS).sort((a, b) => compareText(a.source + a.target, b.source + b.target)),
    omittedLinks: Math.max(0, links.length - MAX_LINKS),
    componentOf: new Map(
      [...elements].flatMap(([part, element]) => part.files.map(({ path }) => [path, element])),
    ),
  };
}

function findCrossings(parts: readonly Part[], { index }: Project): Crossing[] {
  const partOf = new Map(parts.flatMap((part) => part.files.map(({ path }) => [path, part])));
  return [...partOf].flatMap(([importer, from]) =>
    usagesOf(index, importer).flatMap((usage) => {
      const to = partOf.get(usage.file);
      return to && to !== from ? [{ from, to, importer, usage }] : [];
    }),
  );
}

function mostUsedNames(crossings: readonly Crossing[]): string[] {
  const uses = new Map<string, number>();
  for (const { definition } of crossings.map(({ usage }) => usage)) {
    if (definition && definition.name !== 'default') increment(uses, definition.name);
  }
  return mostCounted(uses);
}

function strongestFirst(
  crossings: readonly Crossing[],
  elements: ReadonlyMap<Part, MappedElement>,
  project: Project,
): MappedLink[] {
  const pairs = [...groupBy(crossings, ({ from }) => from).values()].flatMap((outgoing) => [
    ...groupBy(outgoing, ({ to }) => to).values(),
  ]);
  pairs.sort((a, b) => b.length - a.length);
  return pairs.flatMap((pair) => {
    const [first] = pair;
    const source = first && elements.get(first.from);
    const target = first && elements.get(first.to);
    if (!first || !source || !target) return [];
    const others = new Set(pair.map(({ importer }) => importer)).size - 1;
    const evidence = `${project.sourcePath(first.importer)}:${first.usage.line} uses ${project.sourcePath(first.usage.file)}`;
    return [
      link(source, 'uses', target, `${evidence}${others > 0 ? `; ${count(others, 'more file')} too` : ''}.`),
    ];
  });
}
