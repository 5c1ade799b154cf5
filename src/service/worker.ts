/** The thread that holds a model for the editor, built to `dist/worker.js`. */
import { parentPort, workerData } from 'node:worker_threads';
import type { ModelLocation } from '../workspace/location';
import { toQueryError } from '../queries/errors';
import { LocalModelService } from './localService';
import type { WorkerMessage, WorkerRequest } from './workerMessages';

/** Long enough for the requests that follow a load to be answered first. */
const WARM_AFTER_MS = 200;

const post = (message: WorkerMessage) => parentPort?.postMessage(message);
let trusted = false;
let warming: NodeJS.Timeout | undefined;
const service = new LocalModelService(workerData as ModelLocation, {
  watch: true,
  mayStartProcesses: () => trusted,
});

async function answer({ id, kind, name, input, mayStartProcesses }: WorkerRequest): Promise<void> {
  trusted = mayStartProcesses;
  try {
    post({
      type: 'result',
      id,
      value: await (kind === 'query'
        ? service.query(name, input)
        : service.answerLookup(name, input, { mayStartProcesses })),
    });
  } catch (thrown) {
    const error = toQueryError(thrown);
    post({ type: 'error', id, kind: error.kind, message: error.message });
  }
}

function warmSearch(): void {
  clearTimeout(warming);
  // If this fails, so will the first search, which has someone to tell.
  warming = setTimeout(
    () =>
      void service
        .model()
        .then((model) => model.search([]))
        .catch(() => undefined),
    WARM_AFTER_MS,
  );
}

parentPort?.on('message', (request: WorkerRequest) => void answer(request));
service.onDidChange(() => {
  post({ type: 'changed' });
  warmSearch();
});
warmSearch();
