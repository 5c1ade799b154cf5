api.operation.start-watering:
  id: 8403dbed-0551-4076-a550-739173a4e8f9
  path: api.operation.start-watering
  spec_node_id: api.operation
  type: operation
  layer_id: api
  name: Start Watering
  description: POST /plots/{plot}/waterings opens the valve of a plot for a number of minutes.
  attributes:
    operationId: startWatering
    summary: Water a plot now
    tags: plots
  source_reference:
    provenance: manual
    locations:
      - file: src/api/routes.ts
        symbol: startWatering
  metadata:
    created_at: 2026-04-10T09:24:00.000Z
    updated_at: 2026-04-10T09:24:00.000Z
    version: 1
api.operation.get-plot-moisture:
  id: f2959e57-bbd0-4c6b-a465-332f21ff6afd
  path: api.operation.get-plot-moisture
  spec_node_id: api.operation
  type: operation
  layer_id: api
  name: Get Plot Moisture
  description: GET /plots/{plot}/moisture returns the latest reading of a plot.
  attributes:
    operationId: getPlotMoisture
    summary: Read soil moisture
    tags: plots
  source_reference:
    provenance: manual
    locations:
      - file: src/api/routes.ts
        symbol: getPlotMoisture
  metadata:
    created_at: 2026-04-11T09:25:00.000Z
    updated_at: 2026-04-11T09:25:00.000Z
    version: 1
