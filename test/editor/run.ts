// Runs the API suite, once for each kind of workspace, and writes the totals to the file given.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runExtensionTests } from '../support/workbench';
import { belowModelWorkspace, emptyWorkspace, twoModelWorkspace } from '../support/workspaces';

const WORKSPACES = { twoModels: twoModelWorkspace, noModel: emptyWorkspace, modelAbove: belowModelWorkspace };

async function main(report: string, grep: string | undefined): Promise<void> {
  const totals = { passed: 0, failed: 0 };
  for (const [name, create] of Object.entries(WORKSPACES)) {
    const workspace = create();
    try {
      const code = await runExtensionTests(path.join(__dirname, 'suite.js'), {
        workspace: workspace.folder,
        settings: { 'chat.disableAIFeatures': false },
        env: { DRBOT_SUITE: name, DRBOT_SUITE_REPORT: report, DRBOT_SUITE_GREP: grep },
      });
      const counts: typeof totals = existsSync(report)
        ? JSON.parse(readFileSync(report, 'utf8'))
        : { passed: 0, failed: 1 };
      rmSync(report, { force: true });
      totals.passed += counts.passed;
      totals.failed += Math.max(counts.failed, code === 0 ? 0 : 1);
    } finally {
      workspace.remove();
    }
  }
  writeFileSync(report, JSON.stringify(totals));
  process.exitCode = totals.failed > 0 ? 1 : 0;
}

void main(process.argv[2] ?? 'api.json', process.argv[3]);
