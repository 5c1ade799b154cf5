ux.actioncomponent.water-now-button:
  id: 5efe3c17-0c50-436b-a9cb-edd8c53a970f
  path: ux.actioncomponent.water-now-button
  spec_node_id: ux.actioncomponent
  type: actioncomponent
  layer_id: ux
  name: Water Now Button
  description: Starts a five-minute watering from the dashboard.
  attributes:
    type: button
  source_reference:
    provenance: manual
    locations:
      - file: src/ui/plotDashboard.ts
        symbol: waterNowButton
  metadata:
    created_at: 2026-04-12T09:33:00.000Z
    updated_at: 2026-04-12T09:33:00.000Z
    version: 1
