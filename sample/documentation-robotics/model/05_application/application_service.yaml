application.applicationservice.watering-service:
  id: 0e259f7f-efc1-449a-af62-08320477d0fe
  path: application.applicationservice.watering-service
  spec_node_id: application.applicationservice
  type: applicationservice
  layer_id: application
  name: Watering Service
  description: Decides which plots need water and for how long, and records each run.
  attributes:
    serviceType: synchronous
  source_reference:
    provenance: manual
    locations:
      - file: src/watering/wateringService.ts
        symbol: WateringService
  metadata:
    created_at: 2026-04-09T09:16:00.000Z
    updated_at: 2026-04-09T09:16:00.000Z
    version: 1
application.applicationservice.moisture-service:
  id: c0a05265-1ac9-4dde-a56e-43e1e5b36cf6
  path: application.applicationservice.moisture-service
  spec_node_id: application.applicationservice
  type: applicationservice
  layer_id: application
  name: Moisture Service
  description: Gives the latest soil moisture of each plot, and notices sensors that have gone quiet.
  attributes:
    serviceType: synchronous
  source_reference:
    provenance: manual
    locations:
      - file: src/sensors/moistureService.ts
        symbol: MoistureService
  metadata:
    created_at: 2026-04-09T09:17:00.000Z
    updated_at: 2026-04-09T09:17:00.000Z
    version: 1
