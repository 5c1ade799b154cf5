/** The sample's history, as edits on either side of `sample/`, in which the model and the code agree. */
import { add, cut, remove, rename, replace, type Edit } from './edits';

export interface Step {
  message: string;
  /** Fixed, so that every copy has the same commit ids. */
  date: string;
  tag?: string;
}

const MODEL = 'documentation-robotics/model';
const VALVE = 'src/watering/valveController.ts';
const SCHEDULER = 'src/watering/scheduler.ts';

/** Oldest first. The last holds `sample/`, and `undo` turns a commit's files into those of its parent. */
export const EARLIER_STEPS: (Step & { undo: Edit[] })[] = [
  { message: 'Water the plots by soil moisture', date: '2026-04-14T10:00:00Z', tag: 'v1.0', undo: [] },
  {
    message: 'Shut valves after twenty minutes, not thirty',
    date: '2026-04-15T10:00:00Z',
    undo: [
      replace(VALVE, 'MAX_MINUTES = 20', 'MAX_MINUTES = 30'),
      replace('checks/watering.ts', 'minutes, 20', 'minutes, 30'),
      replace(`${MODEL}/01_motivation/requirement.yaml`, 'twenty minutes', 'thirty minutes'),
      replace(`${MODEL}/13_testing/test_case_sketch.yaml`, 'twenty minutes', 'thirty minutes'),
    ],
  },
  {
    message: 'Count the water, and alert on stuck valves and silent sensors',
    date: '2026-04-16T10:00:00Z',
    undo: [
      remove('src/monitoring/'),
      remove(`${MODEL}/12_apm/`),
      cut(`${MODEL}/relationships.yaml`, /^- source: apm\..*\n(?: {2}.*\n)+/gm),
      cut(`${MODEL}/manifest.yaml`, /^ {2}apm:\n(?: {4}.*\n)+/gm),
    ],
  },
  {
    message: 'Stage frost protection',
    date: '2026-04-20T10:00:00Z',
    undo: [remove('documentation-robotics/changesets/'), remove('src/weather/frostGuard.ts')],
  },
];

const WATER_TANK = `const RESERVE_LITRES = 200;

export class WaterTank {
  constructor(private readonly readLitres: () => number) {}

  isLow(): boolean {
    return this.readLitres() < RESERVE_LITRES;
  }
}
`;

/** Oldest first. These change the code and leave the model behind. */
export const LATER_STEPS: (Step & { edits: Edit[] })[] = [
  {
    message: "Rename the forecast client's file",
    date: '2026-05-04T10:00:00Z',
    edits: [
      rename('src/weather/forecastClient.ts', 'src/weather/weatherClient.ts'),
      ...['checks/watering.ts', 'src/watering/wateringService.ts', 'src/weather/frostGuard.ts'].map((file) =>
        replace(file, '/forecastClient', '/weatherClient'),
      ),
    ],
  },
  {
    message: 'Say what is verified in a reading',
    date: '2026-05-11T10:00:00Z',
    edits: ['src/security/signature.ts', 'src/sensors/sensorGateway.ts'].map((file) =>
      replace(file, 'verifyReading', 'verifyReadingSignature'),
    ),
  },
  {
    message: 'Skip silent sensors, and stop for frost or a low tank',
    date: '2026-05-18T10:00:00Z',
    edits: [
      add('src/watering/waterTank.ts', WATER_TANK),
      replace(
        SCHEDULER,
        'import type { WateringService }',
        "import type { MoistureService } from '../sensors/moistureService';\n" +
          "import { isFrostLikely } from '../weather/frostGuard';\n" +
          "import type { WaterTank } from './waterTank';\n" +
          'import type { WateringService }',
      ),
      replace(SCHEDULER, '  wait: (', '  moisture: MoistureService,\n  tank: WaterTank,\n  wait: ('),
      replace(
        SCHEDULER,
        ') {\n  for (',
        '  forecast: Parameters<typeof isFrostLikely>[0],\n) {\n  if (await isFrostLikely(forecast)) return;\n  for (',
      ),
      replace(
        SCHEDULER,
        'of plots) {\n',
        'of plots) {\n    if (tank.isLow()) return;\n    if (moisture.isSilent(plot.id)) continue;\n',
      ),
    ],
  },
];

/** Worth a review: it breaks the requirement that valves fail shut. */
export const UNCOMMITTED_EDITS: Edit[] = [
  replace(
    VALVE,
    'open(plot: string, minutes: number)',
    'open(plot: string, minutes: number, isSoak = false)',
  ),
  replace(VALVE, 'granted = Math.min', 'granted = isSoak ? minutes : Math.min'),
];
