// Workspaces for the editor's tests: a copy of the sample, and a second invented model with awkward content.
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stringify } from 'yaml';
import { git, write } from './scratchFiles';
import { REPOSITORY } from './workbenchProfile';

export { git, write };

export const GOAL = 'motivation.goal.safe-berthing';
export const PLANNER = 'application.applicationservice.berth-planner';
export const PLANNER_UUID = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';
export const TIDES = 'application.applicationcomponent.tide-table';
export const BOOKING = 'api.operation.book-berth';
export const ROSTER = 'application.applicationcomponent.pilot-roster';
/** Has 150 dependents. */
export const HUB = 'technology.systemsoftware.message-bus';
export const HOSTILE = 'security.threat.hostile';
export const HOSTILE_TEXT =
  '<img src=x onerror=alert(1)> [run](command:workbench.action.quit) $(bug) "] --> x';

export const MODEL = 'documentation-robotics/model';
export const APPLICATION_FILE = `${MODEL}/05_application/elements.yaml`;
export const LINKS_FILE = `${MODEL}/relationships.yaml`;
export const MARKER_FILE = 'documentation-robotics/changesets/.active';

/** Replaces text in a file, and returns a function that puts the old content back. */
export function edit(root: string, file: string, from: string | RegExp, to: string): () => void {
  const before = readFileSync(path.join(root, file), 'utf8');
  const after = before.replace(from, to);
  if (after === before) throw new Error(`${file} does not hold ${from}`);
  write(root, file, after);
  return () => write(root, file, before);
}

function element(id: string, name: string, more: object = {}) {
  const [layer, type] = id.split('.');
  return { path: id, type, layer_id: layer, name, description: `About ${name}`, ...more };
}

const at = (file: string, symbol?: string) => ({ source_reference: { locations: [{ file, symbol }] } });
const link = (source: string, predicate: string, target: string) => ({ source, predicate, target });

/** Writes the model "Harbour", its code, and a staged changeset `night` that is not active. */
export function writeHarbour(root: string): void {
  const screens = Array.from({ length: 150 }, (_, n) => element(`ux.view.screen-${n}`, `Screen ${n}`));
  const planner = element(PLANNER, 'Berth Planner', {
    id: PLANNER_UUID,
    ...at('src/план.ts', 'BerthPlanner'),
  });
  const tides = element(TIDES, 'Tide Table', at('src/tides/'));
  const layers = {
    '01_motivation': [element(GOAL, 'Safe Berthing')],
    '04_security': [element(HOSTILE, HOSTILE_TEXT, at('src/gate.ts'))],
    '05_application': [planner, tides],
    '06_technology': [element(HUB, 'Message Bus')],
    '07_api': [element(BOOKING, 'Book Berth', at('src/план.ts', 'renamedSince'))],
    '10_ux': screens,
  };
  const links = [
    link(PLANNER_UUID, 'realizes', GOAL),
    link(BOOKING, 'uses', PLANNER),
    link(PLANNER, 'uses', TIDES),
    link(HOSTILE, HOSTILE_TEXT, TIDES),
    ...screens.map((screen) => link(screen.path, 'uses', HUB)),
  ];
  const changes = [
    { type: 'add', elementId: ROSTER, after: element(ROSTER, 'Pilot Roster', at('src/roster.ts')) },
    {
      type: 'update',
      elementId: PLANNER,
      before: planner,
      after: { ...planner, description: 'Plans by night' },
    },
    { type: 'relationship-add', after: link(ROSTER, 'uses', PLANNER) },
    { type: 'relationship-delete', before: link(PLANNER, 'uses', TIDES) },
    { type: 'relationship-delete', before: link(HOSTILE, HOSTILE_TEXT, TIDES) },
    { type: 'delete', elementId: TIDES, before: tides },
  ].map((change, sequenceNumber) => ({ ...change, layerName: 'application', sequenceNumber }));

  const yaml = (file: string, value: unknown) => write(root, file, stringify(value, { lineWidth: 0 }));
  yaml(`${MODEL}/manifest.yaml`, { project: { name: 'Harbour' }, spec_version: '0.9.0' });
  for (const [folder, elements] of Object.entries(layers)) {
    yaml(`${MODEL}/${folder}/elements.yaml`, Object.fromEntries(elements.map((each) => [each.path, each])));
  }
  yaml(LINKS_FILE, links);
  yaml('documentation-robotics/changesets/night/metadata.yaml', {
    id: 'night',
    name: 'Night Watch',
    status: 'staged',
  });
  yaml('documentation-robotics/changesets/night/changes.yaml', changes);
  write(root, MARKER_FILE, '');
  write(
    root,
    'src/план.ts',
    `// Implements ${PLANNER}.\nconst berths = 12;\n\nexport class BerthPlanner {\n  free = berths;\n}\n`,
  );
  write(root, 'src/tides/moon/phase.ts', 'export const phase = 0;\n');
  write(root, 'src/gate.ts', 'export const open = false;\n');
  write(root, 'src/roster.ts', 'export const pilots = [];\n');
  write(root, 'NOTES.md', `# Notes\n\nSee ${PLANNER}.\n\n${PLANNER_UUID} ${HOSTILE}\n`);
}

export interface Workspace {
  /** Its name has spaces, brackets and non-Latin letters. */
  folder: string;
  sample: string;
  harbour: string;
  /** Puts every file back as it was made. */
  restore?(): void;
  remove(): void;
}

export function emptyWorkspace(): Workspace {
  const parent = realpathSync(mkdtempSync(path.join(tmpdir(), 'drbot-workspace-')));
  const folder = path.join(parent, 'мои модели 模型 (1)');
  write(folder, 'plain.txt', 'Nothing here names an element.\n');
  return {
    ...partsOf(folder),
    remove: () => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** The folder `src/tides` of the model "Harbour", opened alone. */
export function belowModelWorkspace(): Workspace {
  const workspace = emptyWorkspace();
  writeHarbour(workspace.harbour);
  return { ...workspace, folder: path.join(workspace.harbour, 'src', 'tides') };
}

export function partsOf(folder: string): Omit<Workspace, 'remove'> {
  return { folder, sample: path.join(folder, 'garden'), harbour: path.join(folder, 'harbour') };
}

/** A git repository with both models committed on `main`. */
export function twoModelWorkspace(): Workspace {
  const workspace = emptyWorkspace();
  cpSync(path.join(REPOSITORY, 'sample'), workspace.sample, { recursive: true });
  writeHarbour(workspace.harbour);
  git(workspace.folder, 'init', '-b', 'main');
  git(workspace.folder, 'add', '.');
  git(workspace.folder, 'commit', '-m', 'Start');
  const restore = () => {
    git(workspace.folder, 'switch', '--discard-changes', 'main');
    git(workspace.folder, 'reset', '--hard');
    git(workspace.folder, 'clean', '-fd');
  };
  return { ...workspace, restore };
}
