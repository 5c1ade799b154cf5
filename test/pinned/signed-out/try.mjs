// Starts the real Codex and Gemini through DrBot's presets, signed out, and prints the sign-in step of each.
// Exits 1 unless both get that far. From the repository's root:
//
//   npm ci --prefix test/pinned/signed-out --ignore-scripts
//   node scripts/isolated.mjs node test/pinned/signed-out/try.mjs
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const { outputFiles } = await build({
  stdin: {
    contents: "export * from './src/agents/registry'; export * from './test/support/pinnedAgents';",
    resolveDir: process.cwd(),
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
});
const { createAgents, createAgentHome, node22, repositoryFile } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const { home, env, remove } = createAgentHome('');
const cwd = path.join(home, 'workspace');
mkdirSync(cwd);
const installed = repositoryFile('test/pinned/signed-out/node_modules/.bin');
const agents = createAgents({
  acpAgents: {},
  workspaceFolders: [cwd],
  env: {
    HOME: home,
    DRBOT_SYSTEM_PATH: '',
    PATH: [installed, path.dirname(node22()), env.PATH].join(path.delimiter),
  },
  log: { info: () => {}, warn: console.warn },
});
const command = { command: process.execPath, args: [repositoryFile('test/support/shoutServer.mjs')] };

for (const agent of agents.filter(({ id }) => id === 'codex' || id === 'gemini')) {
  const error = await agent
    .start({
      cwd,
      folders: [cwd],
      systemPrompt: 'You are DrBot.',
      toolbox: { name: 'dr', tools: [], command },
      permissions: 'ask',
      useProjectConfig: false,
    })
    .then(
      (session) => session.close().then(() => new Error(`${agent.name} started with no sign-in.`)),
      (failure) => failure,
    );
  console.log(error.message);
  const methods = error.details?.signIn ?? [];
  for (const { name, run, terminal } of methods) {
    console.log(`  ${name} (${run ? 'by the agent' : terminal ? 'in a terminal' : 'by instructions'})`);
  }
  if (methods.length === 0) process.exitCode = 1;
}
remove();
