data-store.collection.readings:
  id: 52fd942f-6819-4f31-a489-e6571c29002e
  path: data-store.collection.readings
  spec_node_id: data-store.collection
  type: collection
  layer_id: data-store
  name: Readings
  description: A year of soil readings, one a plot every fifteen minutes.
  attributes:
    collectionType: TABLE
  source_reference:
    provenance: manual
    locations:
      - file: db/schema.sql
        symbol: readings
  metadata:
    created_at: 2026-04-12T09:30:00.000Z
    updated_at: 2026-04-12T09:30:00.000Z
    version: 1
data-store.collection.watering-runs:
  id: 816c6336-f6f2-4b4f-a7db-07d7dc96dd02
  path: data-store.collection.watering-runs
  spec_node_id: data-store.collection
  type: collection
  layer_id: data-store
  name: Watering Runs
  description: Every watering, kept to work out each plot's share of the water bill.
  attributes:
    collectionType: TABLE
  source_reference:
    provenance: manual
    locations:
      - file: db/schema.sql
        symbol: watering_runs
  metadata:
    created_at: 2026-04-12T09:31:00.000Z
    updated_at: 2026-04-12T09:31:00.000Z
    version: 1
