/** Chooses the one model that a command works on. */
import path from 'node:path';
import { expandHome } from '../base/programs/findProgram';
import { describeMachine } from '../base/programs/machine';
import { QueryError } from '../queries/errors';
import { discoverModels } from '../workspace/discover';
import { statOf } from '../workspace/disk';
import { repositoryRoot, type ModelLocation } from '../workspace/location';
import { locationWithoutModel } from '../workspace/locationWithoutModel';

const PROJECT_MARKS = ['.git', 'package.json', 'pyproject.toml', 'go.mod', 'pom.xml', 'Cargo.toml'];
const EXAMPLE_FOLDER = /(^|[\\/])(samples?|examples?|fixtures?|tests?|testdata)([\\/]|$)/;

/**
 * Returns the model in or above the folder of `-C`, or else the only one below it. Where there is none and none is
 * needed, returns the place for a new one. Rejects with a `QueryError`.
 */
export async function locateModel(folder = '.', { needsModel = true } = {}): Promise<ModelLocation> {
  const start = requireFolder(folder);
  const { locations: found, searched } = await discoverModels([start], { nearestOnly: true });
  const locations = needsModel ? found : found.filter((location) => !isExampleIn(start, location));
  const [only] = locations;
  if (only && locations.length === 1) return only;
  const indentedList = (lines: string[]) => lines.map((line) => `\n  ${line}`).join('');
  if (only)
    throw new QueryError(
      'usage',
      `There are ${locations.length} models under ${start}. Choose one with -C:${indentedList(locations.map(({ root }) => root))}`,
    );
  if (!needsModel) return locationWithoutModel(start);
  const advice = [
    ...(hasSparsePatterns(start)
      ? ['If the sparse checkout leaves the model out, run "git sparse-checkout add documentation-robotics".']
      : []),
    'Name a project folder with -C, propose a first model with "drbot map", or try "drbot sample <folder>".',
  ].join('\n');
  throw new QueryError(
    'failure',
    `No Documentation Robotics model was found. DrBot looked in:${indentedList(searched)}\n${advice}`,
  );
}

function hasSparsePatterns(folder: string): boolean {
  const repository = repositoryRoot(folder);
  return repository !== undefined && statOf(path.join(repository, '.git/info/sparse-checkout')) !== undefined;
}

/** A model among a project's samples or fixtures must not stand in the way of mapping the project itself. */
function isExampleIn(project: string, { root }: ModelLocation): boolean {
  const isProject = PROJECT_MARKS.some((name) => statOf(path.join(project, name)));
  return isProject && EXAMPLE_FOLDER.test(path.relative(project, root));
}

/** Returns exactly the model with this root and manifest, with no search. */
export function exactModel(folder: string, manifest: string, { needsModel = true } = {}): ModelLocation {
  const root = requireFolder(folder);
  const file = absolutePath(manifest, root);
  if (statOf(file)?.isFile()) return { root, manifest: file, folder: root, escapes: false };
  if (!needsModel) return locationWithoutModel(root);
  throw new QueryError(
    'failure',
    `There is no manifest at ${file}. Give --manifest a model's manifest.yaml or manifest.json.`,
  );
}

/** Expands `~`, since no shell does that for a quoted path or one in an MCP client's settings. */
export function absolutePath(typed: string, base = '.'): string {
  return path.resolve(base, expandHome(typed, describeMachine(process.env)));
}

function requireFolder(folder: string): string {
  const absolute = absolutePath(folder);
  if (!statOf(absolute)?.isDirectory())
    throw new QueryError('usage', `${absolute} is not a folder. Give -C the folder of a project.`);
  return absolute;
}
