ux.view.plot-dashboard:
  id: fa69e9a4-02a8-4f76-ab09-3af3267ae730
  path: ux.view.plot-dashboard
  spec_node_id: ux.view
  type: view
  layer_id: ux
  name: Plot Dashboard
  description: Shows a gardener how moist their plot is, and warns when the reading is stale.
  attributes:
    type: page
  source_reference:
    provenance: manual
    locations:
      - file: src/ui/plotDashboard.ts
        symbol: plotDashboard
  metadata:
    created_at: 2026-04-12T09:32:00.000Z
    updated_at: 2026-04-12T09:32:00.000Z
    version: 1
