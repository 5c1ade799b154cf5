/** The main technologies of a map: runtimes, servers, and the libraries that the code imports most. */
import { groupBy } from '../../base/collections';
import { clip, count, some } from '../../base/text';
import type { ResolvedImport } from '../../code/codeIndex';
import { baseName } from '../../code/resolve/repository';
import type { SourceInput } from '../../protocol/proposal';
import type { Components } from './components';
import { importedLibraries, importerCount, RUNTIMES, type Library } from './libraries';
import type { PackageManifest } from './manifests';
import { idMaker, link, TECHNOLOGY } from './mappedElement';
import type { MappedElement, MappedLink, MapSection, SoftwareType } from './mappedElement';
import type { Project, ProjectFile } from './project';
import { KNOWN_SERVICES, type ComposeService, type KnownService } from './services';

const MAX_TECHNOLOGIES = 18;
const MAX_LIBRARIES = 10;
const MAX_TEST_LIBRARIES = 2;
const MAX_DOCKERFILES = 5;
const MAX_OTHER_IMAGES = 4;

interface Technology {
  readonly name: string;
  readonly softwareType: SoftwareType;
  readonly description: string;
  /** With the index's paths. */
  readonly sources: readonly SourceInput[];
  readonly imports?: readonly ResolvedImport[];
}

export function mapTechnologies(
  project: Project,
  manifests: readonly PackageManifest[],
  services: readonly ComposeService[],
  { componentOf }: Components,
): MapSection {
  const libraries = importedLibraries(project, project.productFiles, manifests);
  const isClient = (library: Library) => KNOWN_SERVICES.some((service) => isClientOf(service, library));
  const plainLibraries = libraries.filter((library) => !isClient(library));
  const technologies = [
    ...runtimes(project, manifests),
    ...docker(project),
    ...knownServers(project, services, libraries),
    ...plainLibraries
      .slice(0, MAX_LIBRARIES)
      .map((library) => libraryTechnology(project, library, 'source file')),
    ...otherServers(project, services),
    ...tools(project, manifests, libraries),
  ];
  const makeId = idMaker(TECHNOLOGY);
  const elements: MappedElement[] = [];
  const links: MappedLink[] = [];
  for (const { name, softwareType, description, sources, imports = [] } of technologies) {
    if (elements.length === MAX_TECHNOLOGIES || elements.some((element) => element.name === name)) continue;
    const element: MappedElement = {
      op: 'add',
      ...TECHNOLOGY,
      id: makeId(name),
      name,
      description,
      attributes: { softwareType },
      sources: sources.map((source) => ({ ...source, file: project.sourcePath(source.file) })),
    };
    elements.push(element);
    for (const [component, [first]] of groupBy(imports, ({ file }) => componentOf.get(file))) {
      if (!component || !first) continue;
      const reason = `${project.sourcePath(first.file)}:${first.line} imports ${first.specifier}.`;
      links.push(link(element, 'serves', component, reason));
    }
  }
  const names = new Set([...technologies.map(({ name }) => name), ...plainLibraries.map(shortName)]);
  const omitted = [...names].filter((name) => !elements.some((element) => element.name === name));
  const warnings =
    omitted.length > 0 ? [`Left out, to keep to the main technologies: ${some(omitted, 6)}.`] : [];
  return { elements, links, warnings };
}

/** A manifest counts only if the product has code for its runtime, and not if it merely installs tools. */
function runtimes(project: Project, manifests: readonly PackageManifest[]): Technology[] {
  const parsed = project.productFiles.flatMap(({ path }) => project.index.file(path) ?? []);
  return [...groupBy(parsed, ({ language }) => RUNTIMES[language])].flatMap(([runtime, files]) => {
    const own = manifests.filter((each) => each.runtime === runtime);
    const manifest = own.find(({ version }) => version !== undefined) ?? own[0];
    if (!manifest) return [];
    const place = project.sourcePath(manifest.path);
    const declared = manifest.version
      ? `${place} asks for version ${clip(manifest.version, 40)}`
      : `Its manifest is ${place}`;
    const description = `The platform of ${count(files.length, 'source file')}. ${declared}.`;
    return [{ name: runtime, softwareType: 'middleware', description, sources: [{ file: manifest.path }] }];
  });
}

function docker(project: Project): Technology[] {
  const files = project.paths.filter((path) => baseName(path) === 'Dockerfile');
  if (files.length === 0) return [];
  const description = `Builds images from ${some(
    files.map((file) => project.sourcePath(file)),
    MAX_DOCKERFILES,
  )}.`;
  const sources = files.slice(0, MAX_DOCKERFILES).map((file) => ({ file }));
  return [{ name: 'Docker', softwareType: 'container-runtime', description, sources }];
}

function knownServers(
  project: Project,
  services: readonly ComposeService[],
  libraries: Library[],
): Technology[] {
  return KNOWN_SERVICES.flatMap((known) => {
    const { name, softwareType, image } = known;
    const service = services.find(({ imageName }) => image.test(imageName));
    const clients = libraries.filter((library) => isClientOf(known, library));
    if (!service && clients.length === 0) return [];
    const sentences = [
      ...(service ? [serviceSentence(project, service)] : []),
      ...clients.map((library) => `The code reaches it through ${library.name}.`),
    ];
    const sources = [...(service ? [serviceSource(service)] : []), ...clients.map(librarySource)];
    const imports = clients.flatMap((library) => library.imports);
    return [{ name, softwareType, description: sentences.join(' '), sources, imports }];
  });
}

/** MongoDB's drivers are also imported for their BSON format alone. */
function isClientOf({ client }: KnownService, { name, imports }: Library): boolean {
  return client.test(name) && imports.some(({ specifier }) => !specifier.includes('bson'));
}

function otherServers(project: Project, services: readonly ComposeService[]): Technology[] {
  const others = services.filter(
    ({ imageName }) => !KNOWN_SERVICES.some(({ image }) => image.test(imageName)),
  );
  const distinct = [...groupBy(others, ({ imageName }) => imageName).values()].flatMap(
    ([first]) => first ?? [],
  );
  return distinct.slice(0, MAX_OTHER_IMAGES).map((service) => ({
    name: service.imageName,
    softwareType: 'middleware',
    description: serviceSentence(project, service),
    sources: [serviceSource(service)],
  }));
}

/** The libraries that only tests and configuration files import, such as the test runner and the bundler. */
function tools(
  project: Project,
  manifests: readonly PackageManifest[],
  libraries: readonly Library[],
): Technology[] {
  const inProduct = new Set(libraries.map(({ name }) => name));
  const importedBy = (files: readonly ProjectFile[]) =>
    importedLibraries(project, files, manifests).filter(({ name }) => !inProduct.has(name));
  const ofTests = importedBy(project.testFiles).slice(0, MAX_TEST_LIBRARIES);
  // A tool's file is named after it, and also imports plugins that are no technology of their own.
  const configured = importedBy(project.sideFiles).filter(({ name, imports }) =>
    imports.some(({ file }) => baseName(file).startsWith(`${name}.config.`)),
  );
  return [
    ...ofTests.map((library) => libraryTechnology(project, library, 'test file')),
    ...configured.map((library) => libraryTechnology(project, library, 'configuration file')),
  ];
}

function libraryTechnology(project: Project, library: Library, importerNoun: string): Technology {
  const importers = count(importerCount(library), importerNoun);
  return {
    name: shortName(library),
    softwareType: 'middleware',
    description: `A library that ${project.sourcePath(library.manifest.path)} declares, imported by ${importers}.`,
    sources: [librarySource(library)],
    imports: library.imports,
  };
}

function shortName({ name }: Library): string {
  return name.replace(/^github\.com\/|\/v\d+$/g, '');
}

function serviceSentence(project: Project, { path, key, image }: ComposeService): string {
  return `${project.sourcePath(path)} runs the image ${clip(image, 100)} as the service ${clip(key, 60)}.`;
}

function serviceSource({ path, key }: ComposeService): SourceInput {
  return { file: path, symbol: `services.${key}` };
}

function librarySource({ manifest, dependency: { symbol } }: Library): SourceInput {
  return { file: manifest.path, ...(symbol !== undefined && { symbol }) };
}
