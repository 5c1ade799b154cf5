/** Runs the named groups of benchmarks, or all of them. Exits 1 if a budget is missed. */
import { cpus } from 'node:os';
import { codeGroup } from './code';
import { changesGroup } from './changes';
import { hostGroup } from './host';
import { mapGroup } from './map';
import { modelGroup } from './model';
import { printFigure, type Group } from './report';
import { serviceGroup } from './service';
import { sidebarGroup } from './sidebar';
import { sizeGroup } from './size';

const GROUPS: Record<string, Group> = {
  model: modelGroup,
  code: codeGroup,
  changes: changesGroup,
  host: hostGroup,
  service: serviceGroup,
  sidebar: sidebarGroup,
  map: mapGroup,
  size: sizeGroup,
};

async function main(names: string[]): Promise<number> {
  const unknown = names.find((name) => !Object.hasOwn(GROUPS, name));
  if (unknown !== undefined) {
    console.error(`There is no group "${unknown}". Choose from: ${Object.keys(GROUPS).join(', ')}.`);
    return 2;
  }
  console.log(`Node ${process.version} on ${cpus().length} x ${cpus()[0]?.model}`);
  let misses = 0;
  for (const [name, group] of Object.entries(GROUPS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.log(`\n${name}`);
    await group((figure) => void (printFigure(figure) || misses++));
  }
  console.log(misses === 0 ? '\nEvery budget is met.' : `\nBudgets missed: ${misses}.`);
  return misses === 0 ? 0 : 1;
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
