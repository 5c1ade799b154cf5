/** `drbot sample`. */
import path from 'node:path';
import { copySample, isSampleCopy, missingGitWarning } from '../workspace/sample/sampleCopy';
import { printError } from './output';

const SUGGESTIONS = ['overview', 'changes', 'drift', 'sync', 'diff v1.0'];

export async function sample(name: string, { folder: start = '.' }: { folder?: string }): Promise<void> {
  const folder = path.resolve(start, name);
  if (isSampleCopy(folder)) {
    console.log(
      `The sample is already in ${folder}, and is left as it is. For a new copy, name another folder.`,
    );
  } else {
    await copySample(path.join(__dirname, '../sample'), folder);
    console.log(`The sample is in ${folder}. There, try:`);
    for (const suggestion of SUGGESTIONS) console.log(`  drbot ${suggestion}`);
  }
  const warning = await missingGitWarning(folder);
  if (warning !== undefined) printError(warning);
}
