/** Makes the links of `sample/` and its imports agree, so that a copy has only the drift that its history plants. */
import { append, replace, type Edit } from './edits';

const MOISTURE = 'src/sensors/moistureService.ts';
const DASHBOARD = 'src/ui/plotDashboard.ts';

const SCHEMA_LINKS = [
  ['api', 'operation.start-watering', 'references', 'plot'],
  ['api', 'operation.get-plot-moisture', 'references', 'plot'],
  ['application', 'applicationservice.moisture-service', 'uses', 'soil-reading'],
  ['application', 'applicationservice.watering-service', 'uses', 'watering-run'],
  ['application', 'applicationcomponent.sensor-gateway', 'uses', 'soil-reading'],
  ['application', 'applicationcomponent.watering-scheduler', 'uses', 'plot'],
] as const;

export const AGREEMENT_EDITS: Edit[] = [
  ...SCHEMA_LINKS.map(([layer, source, predicate, schema]) =>
    append(
      'documentation-robotics/model/relationships.yaml',
      `- source: ${layer}.${source}\n  target: data-model.objectschema.${schema}\n` +
        `  predicate: ${predicate}\n  layer: ${layer}\n  category: structural\n`,
    ),
  ),
  replace('src/sensors/sensorGateway.ts', 'private readonly readings', 'readonly readings'),
  replace(MOISTURE, "schemas';\n", "schemas';\nimport type { SensorGateway } from './sensorGateway';\n"),
  replace(MOISTURE, 'readings: SoilReading[]', "readings: SensorGateway['readings']"),
  replace(
    DASHBOARD,
    "import type { SoilReading } from '../data/schemas';\n",
    "import type { getPlotMoisture } from '../api/routes';\n\n" +
      "type Reading = NonNullable<ReturnType<typeof getPlotMoisture>['body']>;\n",
  ),
  replace(DASHBOARD, 'reading: SoilReading', 'reading: Reading'),
];
