import { execFileSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { createRig, type RigOptions } from '../../support/chatRig';
import { FAKE_CLAUDE } from '../../support/fakeClaude';
import { copyOfSample, serviceFor } from '../../support/modelFolder';
import { createAgentHome } from '../../support/pinnedAgents';
import { startScriptedApi, type Script } from '../../support/scriptedApi';

export const VALVE = 'application.applicationcomponent.valve-controller';
export const COMPONENTS = 'documentation-robotics/model/05_application/application_component.yaml';
export const FAKE = { claudePath: FAKE_CLAUDE, timeouts: { stopMs: 300, exitMs: 200 } };

/** A copy of the sample, a scripted API and a home. `open` gives a window on them. */
export async function world(script?: Script) {
  const api = await startScriptedApi(script);
  const home = createAgentHome(api.url);
  const root = copyOfSample();
  onTestFinished(async () => {
    await api.close();
    home.remove();
  });
  const model = serviceFor(root);
  const open = (options?: RigOptions) => {
    const rig = createRig(model, home, options);
    onTestFinished(() => rig.close());
    return rig;
  };
  return { api, home, root, model, open };
}

/** The ids of the processes that were started with this home. The option `e` makes `ps` print environments. */
export function processesIn(home: string): string[] {
  const table = execFileSync('ps', ['axeww', '-o', 'pid=,command='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const rows = table.split('\n').filter((row) => `${row} `.includes(` HOME=${home} `));
  return rows.map((row) => String(Number.parseInt(row)));
}
