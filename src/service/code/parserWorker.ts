/** A thread that parses source files for the code index, built to `dist/parser-worker.js`. */
import { serveParentThread } from '../../base/workerThread';
import type { ParserProtocol } from '../../workspace/code/parserPool';
import { parseSourceFiles } from '../../workspace/code/readSource';

serveParentThread<ParserProtocol>({
  read(params) {
    const { root, files } = params as ParserProtocol['requests']['read']['params'];
    return parseSourceFiles(root, files);
  },
});
