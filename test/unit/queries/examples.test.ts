import { expect, it } from 'vitest';
import { catalogue } from '../../../src/queries/catalogue';
import { ask } from '../../support/askQuery';
import { commitAll, copyOfSample, git, writeFiles } from '../../support/modelFolder';

/** Text that each example in the help must print, by query and then by example. */
const EXPECTED: Record<string, Record<string, string>> = {
  changes: {
    '': 'applicationcomponent.valve-controller',
    '--branch': 'applicationcomponent.sensor-gateway',
    'HEAD~3 --depth 1': 'applicationcomponent.sensor-gateway',
    'HEAD~3..HEAD~1': 'points at checks/access.ts',
  },
  changeset: {
    '': '"frost-protection" (staged, active)',
    active: 'add application.applicationcomponent.frost-guard',
  },
  check: {
    '': 'checks/access.ts',
    '--kind missing-source': 'checks/access.ts',
  },
  diff: {
    HEAD: 'to the files as they stand: no changes.',
    'main...': 'from the merge base with main',
    'HEAD~2 HEAD': 'to HEAD (',
  },
  drift: {
    '': 'checks/access.ts',
    '--kind uncovered': 'Elements cover all of',
  },
  find: {
    'application.applicationservice.watering-service': 'Decides which plots need water',
    'Watering Service': 'Decides which plots need water',
  },
  gaps: {
    '--type requirement --to testing': 'motivation.requirement.report-silent-sensors',
    'api --to security': 'api.operation.get-plot-moisture',
    '': '0 of 44 elements examined',
  },
  impact: {
    'Valve Controller': 'motivation.requirement.valves-fail-shut',
    'data-store.collection.readings --depth all': '29 elements at any depth',
  },
  list: {
    api: 'api.operation.start-watering',
    'motivation --type requirement': 'motivation.requirement.water-only-dry-soil',
  },
  map: {
    '': 'Add Monitoring',
  },
  overview: {
    '': '44 elements',
  },
  path: {
    'ux.view.plot-dashboard motivation.goal.save-water': '4 shortest chains',
    'Plot Dashboard to Save Water': '4 shortest chains',
  },
  propose: {
    [`'[{"op":"update","id":"Valve Controller","description":"Opens and shuts each valve"}]'`]:
      '1. Update Valve Controller',
  },
  search: {
    'what happens when a sensor goes quiet': 'motivation.requirement.report-silent-sensors',
    '"frost | cold weather" --layer product': 'product.feature.frost-protection',
  },
  source: {
    'src/watering/valveController.ts': 'applicationcomponent.valve-controller',
    'src/sensors': 'applicationcomponent.sensor-gateway',
  },
  spec: {
    '': 'applicationservice',
    applicationservice: 'serviceType',
    'operation --to application': 'api.operation --references--> application.applicationservice',
  },
  sql: {
    '"SELECT layer, count(*) FROM elements GROUP BY layer"': 'api | 2',
    [`"SELECT source FROM links WHERE predicate = 'mitigates'"`]: 'security.countermeasure.',
  },
  sync: {
    '': 'checks/access.ts',
  },
  trace: {
    'Watering Service': '24 elements within 2 links',
    'api.operation.start-watering --direction up --depth all': 'plot-ownership-policy --protects-->',
  },
};

/** The sample on a branch of three commits, which edit one source and delete another, with one edit not committed. */
function sampleWithHistory(): string {
  const root = commitAll(copyOfSample());
  git(root, 'switch', '-qc', 'topic');
  writeFiles(root, { 'src/sensors/sensorGateway.ts': 'export class SensorGateway {}\n' });
  commitAll(root);
  git(root, 'rm', '-q', 'checks/access.ts');
  commitAll(root);
  writeFiles(root, { 'notes.md': 'Notes\n' });
  commitAll(root);
  writeFiles(root, { 'src/watering/valveController.ts': 'export class ValveController {}\n' });
  return root;
}

it.each(catalogue)('every example in the help of $name answers', async ({ name, examples }) => {
  const root = sampleWithHistory();
  expect(Object.keys(EXPECTED[name] ?? {}).sort(), 'the examples in EXPECTED').toEqual([...examples].sort());
  for (const [example, expected] of Object.entries(EXPECTED[name] ?? {})) {
    const { text } = await ask(root, `${name} ${example}`);
    expect(text, `${name} ${example}`).toContain(expected);
  }
});
