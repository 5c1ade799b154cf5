/**
 * A host in a process of its own, to be killed or run as another user. It runs one turn, allows all that is asked,
 * and prints each event and then the turn's end as a JSON line. Its argument is a JSON `HostJob`.
 */
import type { SessionOptions } from '../../src/agents/agent';
import { createAgents, type AgentOptions } from '../../src/agents/registry';

export interface HostJob {
  options: Omit<AgentOptions, 'log'>;
  session: SessionOptions;
  question: string;
}

async function main({ options, session: sessionOptions, question }: HostJob): Promise<void> {
  const print = (value: object) => console.log(JSON.stringify(value));
  const log = (line: string) => print({ type: 'log', line });
  const id = Object.keys(options.acpAgents)[0] ?? 'claude';
  const agent = createAgents({ ...options, log: { info: log, warn: log } }).find((one) => one.id === id)!;
  const session = await agent.start(sessionOptions);
  const { status } = await session.send({ context: [], question }, (event) => {
    print(event);
    if (event.type === 'permission') session.answer(event.requestId, { allow: true });
  });
  print({ type: 'end', status });
  await session.close();
}

main(JSON.parse(process.argv[2] ?? '') as HostJob).catch((error: Error) => {
  console.log(JSON.stringify({ type: 'failure', message: error.message }));
});
