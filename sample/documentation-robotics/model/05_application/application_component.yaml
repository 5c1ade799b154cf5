application.applicationcomponent.valve-controller:
  id: 98784eb0-64e1-4c41-a00a-53f11066a040
  path: application.applicationcomponent.valve-controller
  spec_node_id: application.applicationcomponent
  type: applicationcomponent
  layer_id: application
  name: Valve Controller
  description: Opens and closes the solenoid valves, always with a time limit that the valve itself enforces.
  attributes:
    type: internal
  source_reference:
    provenance: manual
    locations:
      - file: src/watering/valveController.ts
        symbol: ValveController
  metadata:
    created_at: 2026-04-09T09:18:00.000Z
    updated_at: 2026-04-09T09:18:00.000Z
    version: 1
application.applicationcomponent.watering-scheduler:
  id: 98937a23-c13d-445e-a876-cb47f013aa92
  path: application.applicationcomponent.watering-scheduler
  spec_node_id: application.applicationcomponent
  type: applicationcomponent
  layer_id: application
  name: Watering Scheduler
  description: Runs the morning round, visiting the plots one at a time.
  attributes:
    type: internal
  source_reference:
    provenance: manual
    locations:
      - file: src/watering/scheduler.ts
        symbol: runMorningRound
  metadata:
    created_at: 2026-04-09T09:19:00.000Z
    updated_at: 2026-04-09T09:19:00.000Z
    version: 1
application.applicationcomponent.sensor-gateway:
  id: c83481b5-48d7-41ef-ae58-ccfc45be8c1c
  path: application.applicationcomponent.sensor-gateway
  spec_node_id: application.applicationcomponent
  type: applicationcomponent
  layer_id: application
  name: Sensor Gateway
  description: Receives soil readings from the radio network, checks their signatures and stores them.
  attributes:
    type: internal
  source_reference:
    provenance: manual
    locations:
      - file: src/sensors/sensorGateway.ts
        symbol: SensorGateway
  metadata:
    created_at: 2026-04-10T09:20:00.000Z
    updated_at: 2026-04-10T09:20:00.000Z
    version: 1
application.applicationcomponent.forecast-client:
  id: b305ad94-1088-4906-abf3-94ac4691f7ee
  path: application.applicationcomponent.forecast-client
  spec_node_id: application.applicationcomponent
  type: applicationcomponent
  layer_id: application
  name: Forecast Client
  description: Fetches the local weather forecast, so that watering is skipped before rain.
  attributes:
    type: external
  source_reference:
    provenance: manual
    locations:
      - file: src/weather/forecastClient.ts
        symbol: ForecastClient
  metadata:
    created_at: 2026-04-10T09:21:00.000Z
    updated_at: 2026-04-10T09:21:00.000Z
    version: 1
