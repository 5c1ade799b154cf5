/** The system map in a real workbench: how the time to open a layer grows with the model. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { makeModel } from '../support/makeModel';
import { write } from '../support/scratchFiles';
import { launch, type Workbench } from '../support/workbench';
import { median, type Group } from './report';

const SMALL = 300;
const LARGE = 3000;
const WARM_UPS = 3;
const RUNS = 11;

export const mapGroup: Group = async (report) => {
  const workspace = mkdtempSync(path.join(tmpdir(), 'drbot-map-'));
  for (const size of [SMALL, LARGE]) {
    makeModel(path.join(workspace, String(size)), size);
    write(workspace, `${size}/size-${size}.txt`, 'Opening this file selects the model.');
  }
  const workbench = await launch({ workspace });
  try {
    const small = await openingTime(workbench, SMALL);
    const large = await openingTime(workbench, LARGE);
    report({
      what: 'map: open the largest layer, 3,000 elements',
      value: large,
      unit: 'ms',
      baseline: { what: '300 elements', value: small },
      budget: { timesAtMost: 12 },
    });
  } finally {
    await workbench.close();
    rmSync(workspace, { recursive: true, force: true });
  }
};

async function openingTime(workbench: Workbench, size: number): Promise<number> {
  await workbench.openFile(`${size}/size-${size}.txt`);
  await workbench.palette('DrBot: Show System Map');
  const frame = await workbench.webviewFrame('DrBot System Map');
  await frame.getByText(new RegExp(`^${size} elements and`)).waitFor();
  const times: number[] = [];
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    times.push(await frame.evaluate(openFirstLayer));
    await frame.getByRole('button', { name: 'All layers' }).click();
    await frame.locator('.layer-node').first().waitFor();
  }
  await workbench.closeEverything();
  return median(times.slice(WARM_UPS));
}

/**
 * Runs in the page. No layer of a made model is larger than the first. A large one opens into parts, so this goes on
 * until elements are laid out. The wait for the next frame is left out, as it would hide the growth.
 */
async function openFirstLayer(): Promise<number> {
  const start = performance.now();
  while (!document.querySelector('.element-node')) {
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        resolve(undefined);
      });
      observer.observe(document.body, { childList: true, subtree: true });
      document.querySelector('.layer-node, .part-node')?.dispatchEvent(new MouseEvent('click'));
    });
  }
  document.querySelector<SVGGElement>('.picture')?.getBBox();
  return performance.now() - start;
}
