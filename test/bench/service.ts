/** What the chat service adds to a later turn, and to a stream in a long chat. */
import { setTimeout as sleep } from 'node:timers/promises';
import { WorkerModelService } from '../../src/service/workerService';
import { discoverModels } from '../../src/workspace/discover';
import { createRig, type Rig } from '../support/chatRig';
import { createAgentHome, repositoryFile } from '../support/pinnedAgents';
import { startScriptedApi } from '../support/scriptedApi';
import { pacedAnswer, QUESTION, warmClaude } from './bareClaude';
import { longChat } from './longChat';
import { median, type Group } from './report';

const TURNS = 21;
const STREAMS = 7;

export const serviceGroup: Group = async (report) => {
  const api = await startScriptedApi(() => pacedAnswer(5));
  const home = createAgentHome(api.url);
  const { locations } = await discoverModels([repositoryFile('sample')], { nearestOnly: true });
  const model = new WorkerModelService(locations[0]!, {
    workerFile: repositoryFile('dist/worker.js'),
    mayStartProcesses: false,
  });
  const [short, long, bare] = [createRig(model, home), createRig(model, home), warmClaude(home)];
  try {
    const [ours, theirs] = await alternately(TURNS, () => firstChunk(short), bare.ask);
    report({
      what: 'first word of a later turn, at the service',
      value: ours,
      unit: 'ms',
      baseline: { what: 'bare warm CLI', value: theirs },
      budget: { timesAtMost: 1.25 },
    });

    api.script(() => pacedAnswer(200, 5));
    for (const entry of longChat(1000)) long.conversation.transcript.put(entry);
    const [full, empty] = await alternately(
      STREAMS,
      () => processorTime(long),
      () => processorTime(short),
    );
    report({
      what: 'host time to stream into 1,000 messages',
      value: full,
      unit: 'ms',
      baseline: { what: 'a short chat', value: empty },
      budget: { timesAtMost: 1.25 },
    });
  } finally {
    await Promise.all([short.close(), long.close(), bare.close(), api.close()]);
    model.dispose();
    home.remove();
  }
};

/** The medians of two measures that take turns, after one round to warm them. */
async function alternately(
  rounds: number,
  ...measures: (() => Promise<number>)[]
): Promise<[number, number]> {
  const samples: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measures.entries()) {
      const value = await measure();
      if (round > 0) samples[index]!.push(value);
      // Claude Code goes on working for a moment after a turn.
      await sleep(100);
    }
  }
  return [median(samples[0]), median(samples[1])];
}

async function firstChunk(rig: Rig): Promise<number> {
  const began = performance.now();
  let first = NaN;
  rig.listeners.add(({ method }) => {
    if (method === 'chat.response.chunk') first ||= performance.now();
  });
  await rig.send(QUESTION);
  rig.listeners.clear();
  return first - began;
}

async function processorTime(rig: Rig): Promise<number> {
  const before = process.cpuUsage();
  await rig.send(QUESTION);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
