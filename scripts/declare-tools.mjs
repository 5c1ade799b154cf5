// Writes the query catalogue into package.json, because the editor offers only the language-model tools that an
// extension declares there.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readCatalogueFacts } from './lib/catalogueFacts.mjs';
import { ROOT } from './lib/setup.mjs';

const catalogue = [...(await readCatalogueFacts()).values()];
const file = path.join(ROOT, 'package.json');
const manifest = JSON.parse(readFileSync(file, 'utf8'));
const before = JSON.stringify(manifest);
manifest.contributes.languageModelTools = catalogue.map(({ name, summary, description, jsonSchema }) => ({
  name: `drbot_${name}`,
  displayName: `DrBot: ${name}`,
  toolReferenceName: `dr_${name}`,
  canBeReferencedInPrompt: true,
  when: 'drbot.hasModel',
  userDescription: summary,
  modelDescription: `Queries the workspace's Documentation Robotics architecture model. ${description}`,
  inputSchema: jsonSchema,
}));
if (JSON.stringify(manifest) !== before) {
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
  console.log('The queries have changed, so package.json was updated. Commit it with them.');
}
