/** Works out the first model that a repository's code suggests. It reads the code, and invents nothing. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { count, some } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import { sidePlaceOf } from '../../code/fileKinds';
import type { Operation } from '../../protocol/proposal';
import { statOf } from '../../workspace/disk';
import { mapComponents } from './components';
import { readManifests } from './manifests';
import type { MappedElement } from './mappedElement';
import { projectIn, type Project } from './project';
import { readComposeServices } from './services';
import { mapTechnologies } from './technologies';
import { mapTestTargets } from './testTargets';

export interface RepositoryMap {
  readonly operations: Operation[];
  /** What the map leaves out. */
  readonly warnings: string[];
}

/** Returns undefined if the code's folder holds no source code. */
export function mapRepository(context: ModelContext, index: CodeIndex): RepositoryMap | undefined {
  const code = projectToMap(context, index);
  if (code.productFiles.length === 0) return undefined;
  const { manifests, unreadable: badManifests } = readManifests(code);
  // The folder's name is only that of one clone.
  const ownManifest = manifests.find(({ folder, name }) => folder === code.folder && name !== undefined);
  const project = { ...code, name: ownManifest?.name ?? code.name };
  const { services, unreadable: badComposeFiles } = readComposeServices(project);
  const components = mapComponents(project, manifests);
  const sections = [
    components,
    mapTechnologies(project, manifests, services, components),
    mapTestTargets(project, components),
  ];

  const found = sections.flatMap((section) => section.elements);
  const elements = found.filter((element) => !isModelled(context, element));
  const added = new Set(elements.map(({ id }) => id));
  const exists = (id: string) => added.has(id) || context.model.resolve(id) !== undefined;
  const links = sections
    .flatMap((section) => section.links)
    .filter(
      ({ source, target }) => (added.has(source) || added.has(target)) && exists(source) && exists(target),
    );

  const warnings = omissions(project, [...badManifests, ...badComposeFiles]);
  if (project.folder !== '' && context.model.elements.length > 0) {
    warnings.push(
      `Only ${project.folder}/ is mapped, as it holds the code of the model that is there already.`,
    );
  }
  if (components.omittedLinks > 0) {
    warnings.push(
      `The ${count(components.omittedLinks, 'link')} with the fewest imports are left out. Sync adds them.`,
    );
  }
  warnings.push(...sections.flatMap((section) => section.warnings ?? []));
  if (elements.length < found.length) {
    warnings.push(
      `Left out, as the model already describes them: ${count(found.length - elements.length, 'element')}.`,
    );
  }
  return { operations: [...elements, ...links], warnings };
}

/** A model in a folder with no code, such as docs/architecture, describes the repository around it. */
function projectToMap({ sources, location }: ModelContext, index: CodeIndex): Project {
  const own = projectIn(index, sources.codeRoot);
  const isKeptApart = own.productFiles.length === 0 && sources.codeRoot === location.root;
  return isKeptApart && statOf(location.manifest) ? projectIn(index, index.root) : own;
}

/** Whether the model has the element's id or name, or has an element of its layer for the same code. */
function isModelled({ model, sources }: ModelContext, mapped: MappedElement): boolean {
  const neighbours = model.elements.filter(({ layer }) => layer === mapped.layer);
  const name = mapped.name.toLowerCase();
  if (neighbours.some((element) => element.id === mapped.id || element.name.toLowerCase() === name))
    return true;
  // Many technologies share one manifest.
  if (mapped.layer === 'technology') return false;
  return mapped.sources
    .map(({ file }) => path.join(sources.codeRoot, file))
    .flatMap((file) => [...sources.covering(model, file), ...sources.within(model, file)])
    .some(({ element }) => element.layer === mapped.layer);
}

function omissions(project: Project, unreadable: readonly string[]): string[] {
  const { index, productFiles, sideFiles } = project;
  const warnings: string[] = [];
  const unlinked = new Set(
    productFiles.filter((file) => !index.resolvesImports(file.path)).map((file) => file.language),
  );
  if (unlinked.size > 0) {
    warnings.push(
      `Imports in ${[...unlinked].join(', ')} are not followed, so that code has no links to other components.`,
    );
  }
  if (sideFiles.length > 0) {
    const places = new Set(sideFiles.map((file) => sidePlaceOf(project.sourcePath(file.path)) ?? file.path));
    warnings.push(`Left out as examples, documentation or configuration: ${some([...places], 8)}.`);
  }
  const skipped = index.skipped.filter(
    (file) => project.folder === '' || file.path.startsWith(`${project.folder}/`),
  );
  if (skipped.length > 0) {
    const named = skipped.map((file) => `${project.sourcePath(file.path)} (${file.reason})`);
    warnings.push(`Not read: ${some(named, 4)}.`);
  }
  if (unreadable.length > 0) {
    const listed = some(
      unreadable.map((file) => project.sourcePath(file)),
      6,
    );
    warnings.push(`These could not be parsed, so their technologies are missing: ${listed}.`);
  }
  return warnings;
}
