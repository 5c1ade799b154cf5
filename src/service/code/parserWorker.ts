/** A thread that parses source files for the code index, built to `dist/parser-worker.js`. */
import { constants, getPriority, setPriority } from 'node:os';
import { serveParentThread } from '../../base/workerThread';
import type { ParserProtocol } from '../../workspace/code/parserPool';
import { parseSourceFiles } from '../../workspace/code/readSource';

// An answer must not wait for the index. Only on Linux is a priority the thread's own, and not the whole process's.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

serveParentThread<ParserProtocol>({
  read(params) {
    const { root, files } = params as ParserProtocol['requests']['read']['params'];
    return parseSourceFiles(root, files);
  },
});
