/** The sizes of what is sent, loaded and shipped. */
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { systemPrompt } from '../../src/chat/context/systemPrompt';
import { catalogue } from '../../src/queries/catalogue';
import { LocalModelService } from '../../src/service/localService';
import { discoverModels } from '../../src/workspace/discover';
import { makeModel } from '../support/makeModel';
import type { Group } from './report';

export const sizeGroup: Group = async (report) => {
  const size = (what: string, bytes: number, atMost: number) =>
    report({ what, value: bytes / 1000, unit: 'kB', budget: { atMost } });
  const root = mkdtempSync(path.join(tmpdir(), 'drbot-bench-'));
  const [id] = makeModel(root, 10_000);
  const model = new LocalModelService((await discoverModels([root])).locations[0]!, {
    mayStartProcesses: false,
  });
  try {
    const prompt = systemPrompt(await model.lookup('chatSummary', undefined), {
      hasDr: true,
      mayRunCommands: true,
    });
    size('system prompt, 10,000', Buffer.byteLength(prompt), 8);
    const tools = catalogue.map(({ name, description, jsonSchema }) => ({
      name,
      description,
      inputSchema: jsonSchema,
    }));
    size('all tool definitions', Buffer.byteLength(JSON.stringify(tools)), 20);
    const limit = 10_000;
    const pages = [
      await model.query('list', { limit }),
      await model.query('trace', { id, depth: 'all', limit }),
      await model.query('check', { limit }),
      await model.query('sql', { statement: 'SELECT * FROM elements', limit }),
    ];
    size(
      'largest page of a result, 10,000',
      Math.max(...pages.map(({ text }) => Buffer.byteLength(text))),
      16,
    );
  } finally {
    model.dispose();
    rmSync(root, { recursive: true });
  }
  const scripts = [...withImports(path.resolve('dist/webview/chat.js'))];
  size(
    "chat page's first scripts",
    scripts.reduce((sum, file) => sum + statSync(file).size, 0),
    400,
  );
  size('drbot.vsix', statSync('drbot.vsix').size, 5000);
};

/** A script and all that it loads before it runs. */
function withImports(file: string, found = new Set<string>()): Set<string> {
  if (found.size === found.add(file).size) return found;
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from|import)"(\.\/[^"]+)"/g)) {
    withImports(path.join(path.dirname(file), name!), found);
  }
  return found;
}
