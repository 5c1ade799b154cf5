// Observes the public surface of a built checkout from outside, as another program would.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFile, execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Run on the sample as it was released. */
const ON_THE_SAMPLE = [
  'overview',
  'overview --base',
  'list',
  'list application --type applicationservice --limit 2 --offset 1',
  'find Watering Service',
  'find Frost Guard',
  'search valve controller --limit 1',
  'search moisture --layer application --type applicationservice --limit 1',
  'trace Watering Service',
  'trace Watering Service --direction up --depth all --links declared',
  'impact Valve Controller',
  'impact Valve Controller --depth 1 --base',
  'path Plot Dashboard to Save Water',
  'path Plot Dashboard to Save Water --direction up',
  'source src/watering',
  'source src/watering/scheduler.ts',
  'gaps',
  'gaps --type requirement --to testing',
  'check',
  'changeset',
  'changeset changeset-1776675600000-frost0001',
  'changes',
  'find nothing-like-it',
  'trace',
  'trace Plot --depth deep',
  'teleport',
  'ask hello --permissions all',
];

/** Run after `editSample`. */
const AFTER_EDITS = [
  'changes',
  'changes HEAD --depth 1',
  'changes --branch',
  'check',
  'check --kind dangling-link',
];

export function manifestSurface(checkout) {
  const { contributes, bin, name, publisher } = JSON.parse(readFileSync(path.join(checkout, 'package.json')));
  const settings = [contributes.configuration].flat().flatMap(({ properties }) => Object.entries(properties));
  const views = Object.values(contributes.views).flat();
  return {
    extension: `${publisher}.${name}`,
    bin,
    commands: setOf(contributes.commands.map(({ command }) => command)),
    views: setOf(views.map(({ id }) => id)),
    settings: Object.fromEntries(settings.map(([key, schema]) => [key, inputOf(schema)])),
    tools: Object.fromEntries(
      contributes.languageModelTools.map((tool) => [
        tool.name,
        { reference: tool.toolReferenceName, input: inputOf(tool.inputSchema) },
      ]),
    ),
  };
}

/** Returns each command's options, with whether each takes a value. */
export async function optionSurface(checkout, commands) {
  const surface = {};
  for (const command of commands) {
    const { stdout } = await drbot(checkout, checkout, [command, '--help']);
    const options = [...stdout.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm)];
    surface[command] = Object.fromEntries(
      options.map(([, short, long, value]) => [long, { short, takesValue: value !== undefined }]),
    );
  }
  return surface;
}

export async function mcpSurface(checkout, sample) {
  const client = new Client({ name: 'release-guard', version: '1' });
  const args = [path.join(checkout, 'dist/cli.js'), 'mcp', '-C', sample];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  const { tools } = await client.listTools();
  await client.close();
  return Object.fromEntries(
    tools.map((tool) => [tool.name, { input: inputOf(tool.inputSchema), hints: tool.annotations }]),
  );
}

/** Returns the exit code and the JSON of each command line. */
export async function resultSurface(checkout, sample) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'drbot-release-')));
  try {
    cpSync(sample, root, { recursive: true });
    commit(root);
    const clean = await resultsOf(checkout, root, ON_THE_SAMPLE);
    editSample(root);
    const edited = await resultsOf(checkout, root, AFTER_EDITS);
    return { clean, edited };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

async function resultsOf(checkout, root, lines) {
  const results = {};
  for (const line of lines) {
    const { exitCode, stdout } = await drbot(checkout, root, [...line.split(' '), '--json']);
    results[line] = { exitCode, json: stdout === '' ? undefined : JSON.parse(stdout, portable(root)) };
  }
  return results;
}

/** Replaces the values that differ between machines, or that promise no more than their type. */
function portable(root) {
  return (key, value) => {
    if (key === 'score') return typeof value;
    if (typeof value !== 'string') return value;
    if (key === 'message') return typeof value;
    return value.replaceAll(root, '<root>').replace(/^[0-9a-f]{40}$/, '<commit>');
  };
}

function commit(root) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const date = '2026-01-01T00:00:00Z';
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '.'],
    ['commit', '-m', 'Sample'],
  ]) {
    execFileSync('git', [...identity, ...args], { cwd: root, env, stdio: 'ignore' });
  }
}

function editSample(root) {
  const inRoot = (file) => path.join(root, file);
  const goals = inRoot('documentation-robotics/model/01_motivation/goal.yaml');
  const link =
    '- source: motivation.goal.save-water\n  predicate: supports\n  target: motivation.goal.none\n';
  rmSync(inRoot('src/security/signature.ts'));
  writeFileSync(inRoot('src/uncovered.ts'), 'export const added = 1;\n');
  writeFileSync(goals, readFileSync(goals, 'utf8').replace('name: Save Water', 'name: Use Less Water'));
  appendFileSync(inRoot('documentation-robotics/model/relationships.yaml'), link);
}

function drbot(checkout, cwd, args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [path.join(checkout, 'dist/cli.js'), ...args], { cwd }, (error, stdout) =>
      resolve({ exitCode: error?.code ?? 0, stdout }),
    );
  });
}

/** Reduces a JSON Schema to what a caller relies on. Allowed values may grow, and required inputs may not. */
function inputOf(schema) {
  const forms = schema.anyOf ?? [schema];
  const properties = Object.entries(schema.properties ?? {});
  return {
    types: setOf(forms.flatMap((form) => form.type ?? [])),
    values: setOf(forms.flatMap((form) => form.enum ?? form.const ?? [])),
    default: schema.default,
    scope: schema.scope,
    required: (schema.required ?? []).toSorted(),
    properties: Object.fromEntries(properties.map(([name, property]) => [name, inputOf(property)])),
  };
}

/** A set is written as an object, in which a new member is an addition. */
function setOf(names) {
  return Object.fromEntries(names.map((name) => [name, true]));
}
