data-store.database.garden-database:
  id: 80e9bc7b-7afe-413b-a96e-ad8024e310f9
  path: data-store.database.garden-database
  spec_node_id: data-store.database
  type: database
  layer_id: data-store
  name: Garden Database
  description: The SQLite file on the shed server that holds all readings and runs.
  attributes:
    engine: sqlite
    paradigm: relational
  source_reference:
    provenance: manual
    locations:
      - file: db/schema.sql
  metadata:
    created_at: 2026-04-11T09:29:00.000Z
    updated_at: 2026-04-11T09:29:00.000Z
    version: 1
