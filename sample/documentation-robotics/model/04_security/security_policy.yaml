security.securitypolicy.plot-ownership-policy:
  id: c250508d-5fde-4d2f-aba6-d9137e79911a
  path: security.securitypolicy.plot-ownership-policy
  spec_node_id: security.securitypolicy
  type: securitypolicy
  layer_id: security
  name: Plot Ownership Policy
  description: A request that opens a valve must come from the tenant of that plot or from the warden.
  source_reference:
    provenance: manual
    locations:
      - file: src/security/plotAccess.ts
        symbol: mayWater
  metadata:
    created_at: 2026-04-08T09:13:00.000Z
    updated_at: 2026-04-08T09:13:00.000Z
    version: 1
