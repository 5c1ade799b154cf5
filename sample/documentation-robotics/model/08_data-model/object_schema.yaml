data-model.objectschema.plot:
  id: b6c0cafa-02bf-475b-a103-61422d36a5b2
  path: data-model.objectschema.plot
  spec_node_id: data-model.objectschema
  type: objectschema
  layer_id: data-model
  name: Plot
  description: A rented patch of ground, with its tenant, its valve and its moisture threshold.
  attributes:
    type: object
  source_reference:
    provenance: manual
    locations:
      - file: src/data/schemas.ts
        symbol: Plot
  metadata:
    created_at: 2026-04-11T09:26:00.000Z
    updated_at: 2026-04-11T09:26:00.000Z
    version: 1
data-model.objectschema.soil-reading:
  id: 172e9a52-1415-4026-a613-f76ad2d29b6c
  path: data-model.objectschema.soil-reading
  spec_node_id: data-model.objectschema
  type: objectschema
  layer_id: data-model
  name: Soil Reading
  description: One signed measurement of soil moisture, as a percentage, from one plot at one time.
  attributes:
    type: object
  source_reference:
    provenance: manual
    locations:
      - file: src/data/schemas.ts
        symbol: SoilReading
  metadata:
    created_at: 2026-04-11T09:27:00.000Z
    updated_at: 2026-04-11T09:27:00.000Z
    version: 1
data-model.objectschema.watering-run:
  id: d1454593-bfe5-4960-ab5b-8d3f4b7025c9
  path: data-model.objectschema.watering-run
  spec_node_id: data-model.objectschema
  type: objectschema
  layer_id: data-model
  name: Watering Run
  description: 'One opening of a valve: the plot, when it began and how many minutes it lasted.'
  attributes:
    type: object
  source_reference:
    provenance: manual
    locations:
      - file: src/data/schemas.ts
        symbol: WateringRun
  metadata:
    created_at: 2026-04-11T09:28:00.000Z
    updated_at: 2026-04-11T09:28:00.000Z
    version: 1
