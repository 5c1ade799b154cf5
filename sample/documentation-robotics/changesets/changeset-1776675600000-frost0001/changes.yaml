- type: add
  elementId: product.feature.frost-protection
  layerName: product
  after:
    id: ef6fc4f1-191e-44b8-a6de-ab71d0abe62f
    path: product.feature.frost-protection
    spec_node_id: product.feature
    type: feature
    layer_id: product
    name: Frost Protection
    description: Holds back watering on mornings cold enough to freeze the pipes and seedlings.
    attributes:
      priority: medium
      status: planned
    metadata:
      created_at: 2026-04-20T09:42:00.000Z
      updated_at: 2026-04-20T09:42:00.000Z
      version: 1
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 0
- type: add
  elementId: application.applicationcomponent.frost-guard
  layerName: application
  after:
    id: 79767c77-8b8e-4ede-ac7a-cc10a1db062a
    path: application.applicationcomponent.frost-guard
    spec_node_id: application.applicationcomponent
    type: applicationcomponent
    layer_id: application
    name: Frost Guard
    description: Vetoes a watering when the forecast low is under two degrees.
    attributes:
      type: internal
    source_reference:
      provenance: manual
      locations:
        - file: src/weather/frostGuard.ts
          symbol: isFrostLikely
    metadata:
      created_at: 2026-04-20T09:43:00.000Z
      updated_at: 2026-04-20T09:43:00.000Z
      version: 1
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 1
- type: relationship-add
  elementId: application.applicationcomponent.frost-guard::realizes::product.feature.frost-protection
  layerName: application
  after:
    source: application.applicationcomponent.frost-guard
    target: product.feature.frost-protection
    predicate: realizes
    layer: application
    category: structural
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 2
- type: relationship-add
  elementId: application.applicationcomponent.frost-guard::uses::application.applicationcomponent.forecast-client
  layerName: application
  after:
    source: application.applicationcomponent.frost-guard
    target: application.applicationcomponent.forecast-client
    predicate: uses
    layer: application
    category: structural
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 3
- type: relationship-add
  elementId: application.applicationcomponent.watering-scheduler::uses::application.applicationcomponent.frost-guard
  layerName: application
  after:
    source: application.applicationcomponent.watering-scheduler
    target: application.applicationcomponent.frost-guard
    predicate: uses
    layer: application
    category: structural
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 4
- type: relationship-add
  elementId: product.feature.frost-protection::supports::motivation.goal.keep-crops-alive
  layerName: product
  after:
    source: product.feature.frost-protection
    target: motivation.goal.keep-crops-alive
    predicate: supports
    layer: product
    category: structural
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 5
- type: update
  elementId: application.applicationcomponent.watering-scheduler
  layerName: application
  before:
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
  after:
    id: 98937a23-c13d-445e-a876-cb47f013aa92
    path: application.applicationcomponent.watering-scheduler
    spec_node_id: application.applicationcomponent
    type: applicationcomponent
    layer_id: application
    name: Watering Scheduler
    description: Runs the morning round, visiting the plots one at a time, unless frost is likely.
    attributes:
      type: internal
    source_reference:
      provenance: manual
      locations:
        - file: src/watering/scheduler.ts
          symbol: runMorningRound
    metadata:
      created_at: 2026-04-09T09:19:00.000Z
      updated_at: 2026-04-20T09:50:00.000Z
      version: 2
  timestamp: 2026-04-20T09:00:00.000Z
  sequenceNumber: 6
