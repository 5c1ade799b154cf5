security.countermeasure.signed-readings:
  id: 5c74172f-3a0e-4f46-aebd-52f839c31824
  path: security.countermeasure.signed-readings
  spec_node_id: security.countermeasure
  type: countermeasure
  layer_id: security
  name: Signed Readings
  description: Each sensor signs its readings with its own key, and unsigned ones are dropped.
  source_reference:
    provenance: manual
    locations:
      - file: src/security/signature.ts
        symbol: verifyReading
  metadata:
    created_at: 2026-04-09T09:15:00.000Z
    updated_at: 2026-04-09T09:15:00.000Z
    version: 1
