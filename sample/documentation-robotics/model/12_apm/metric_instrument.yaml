apm.metricinstrument.litres-used:
  id: 9b85485c-0481-4bb5-acda-aad7c211f459
  path: apm.metricinstrument.litres-used
  spec_node_id: apm.metricinstrument
  type: metricinstrument
  layer_id: apm
  name: Litres Used
  description: Counts the water that each plot draws.
  attributes:
    type: counter
    unit: L
  source_reference:
    provenance: manual
    locations:
      - file: src/monitoring/metrics.ts
        symbol: countLitres
  metadata:
    created_at: 2026-04-13T09:36:00.000Z
    updated_at: 2026-04-13T09:36:00.000Z
    version: 1
