/** The stall budget, in a real extension host. */
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { makeModel } from '../support/makeModel';
import { runExtensionTests } from '../support/workbench';
import { REAL_CODE } from './code';
import type { Group } from './report';

export const hostGroup: Group = async (report) => {
  const scratch = mkdtempSync(path.join(tmpdir(), 'drbot-bench-'));
  try {
    const workspace = path.join(scratch, 'workspace');
    mkdirSync(workspace);
    makeModel(path.join(scratch, 'model'), 10_000);
    cpSync(REAL_CODE.JavaScript, path.join(scratch, 'lib'), { recursive: true });
    const code = await runExtensionTests(path.join(__dirname, 'hostProbe.js'), {
      workspace,
      env: { DRBOT_SCRATCH: scratch, XDG_CACHE_HOME: path.join(scratch, 'cache') },
    });
    if (code !== 0) throw new Error('The probe in the extension host failed; see above.');
    const stalls: Record<string, number> = JSON.parse(
      readFileSync(path.join(scratch, 'stalls.json'), 'utf8'),
    );
    for (const [what, value] of Object.entries(stalls)) {
      report({ what: `longest stall in ${what}, 10,000`, value, unit: 'ms', budget: { atMost: 100 } });
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
};
