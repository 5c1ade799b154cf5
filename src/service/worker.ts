/** The thread that holds a model for the editor, built to `dist/worker.js`. */
import { workerData } from 'node:worker_threads';
import { serveParentThread } from '../base/workerThread';
import { ErrorCode } from '../protocol/errors';
import { ResponseError } from '../protocol/rpc';
import type { DrawRequest } from '../queries/draw';
import { toQueryError } from '../queries/errors';
import type { ModelLocation } from '../workspace/location';
import { LocalModelService } from './localService';
import type { WorkerErrorData, WorkerProtocol, WorkerRequest } from './workerProtocol';

/** Long enough for the requests that follow a load to be answered first. */
const SEARCH_INDEX_DELAY_MS = 200;

// Each request says for itself whether processes may start.
const service: LocalModelService = new LocalModelService(workerData as ModelLocation, {
  watch: true,
  mayStartProcesses: false,
  onIndexProgress: (params) => server.notify({ method: 'indexProgress', params }),
  onCodeIndexChange: () => server.notify({ method: 'codeIndexChanged', params: {} }),
});
let searchIndexTimer: NodeJS.Timeout | undefined;

const server = serveParentThread<WorkerProtocol>({
  query(params, signal) {
    const { name, input, options } = params as WorkerRequest;
    return toResponse(service.answerQuery(name, input, { ...options, signal }));
  },
  draw(params, signal) {
    const { name, input, options } = params as WorkerRequest;
    return toResponse(service.answerDraw(name, input as DrawRequest, { ...options, signal }));
  },
  lookup(params, signal) {
    const { name, input, options } = params as WorkerRequest;
    return toResponse(service.answerLookup(name, input, { ...options, signal }));
  },
  refreshCodeIndex(params) {
    service.refreshCodeIndex((params as WorkerRequest).options);
    return { value: undefined };
  },
});

async function toResponse(answer: Promise<unknown>): Promise<{ value: unknown }> {
  try {
    return { value: await answer };
  } catch (thrown) {
    const { kind, message } = toQueryError(thrown);
    throw new ResponseError<WorkerErrorData>(ErrorCode.launchFailed, message, { kind });
  }
}

function scheduleSearchIndex(): void {
  clearTimeout(searchIndexTimer);
  searchIndexTimer = setTimeout(() => void buildSearchIndex(), SEARCH_INDEX_DELAY_MS);
}

async function buildSearchIndex(): Promise<void> {
  try {
    const model = await service.model();
    model.search([]);
  } catch {
    // The first search meets the same failure, and reports it to its caller.
  }
}

service.onDidChange(() => {
  server.notify({ method: 'changed', params: {} });
  scheduleSearchIndex();
});
scheduleSearchIndex();
