import { readFileSync } from 'node:fs';
import path from 'node:path';
import { walk } from '../../src/model/graph/walk';
import { loadModel } from '../../src/workspace/loading/modelLoader';
import { MODEL } from './workspaces';

/** An element of the sample that has dependents, and a declared symbol in a file of its own. */
export function sampleSubject(root: string) {
  const model = loadModel({
    root,
    folder: root,
    manifest: path.join(root, MODEL, 'manifest.yaml'),
    escapes: false,
  });
  for (const element of model.inLayer('application')) {
    const [source] = element.sources;
    const dependents = walk(model, [element.id], { way: 'dependents' }).reached.length;
    if (!source?.symbol || element.staged || dependents < 2 || model.sourceIndex.at(source.file).length > 1)
      continue;
    const lines = readFileSync(path.join(root, source.file), 'utf8').split('\n');
    const symbolLine = lines.findIndex((line) =>
      new RegExp(`(class|function) ${source.symbol}\\b`).test(line),
    );
    if (symbolLine >= 0)
      return { ...element, modelName: model.name, dependents, source: source.file, symbolLine };
  }
  throw new Error('The sample has no element with dependents and a source symbol. Add one.');
}
