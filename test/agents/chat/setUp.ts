import { readdirSync, readFileSync } from 'node:fs';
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

/** The processes that were started with this home. Only Linux can tell. */
export function processesIn(home: string): string[] {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`HOME=${home}\0`);
    } catch {
      return false;
    }
  });
}
