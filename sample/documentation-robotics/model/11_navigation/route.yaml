navigation.route.plot-page:
  id: b0ce1749-19a3-4fc2-aaa9-7c13b1d7c188
  path: navigation.route.plot-page
  spec_node_id: navigation.route
  type: route
  layer_id: navigation
  name: Plot Page
  description: The address /plots/:plot, which opens the dashboard of one plot.
  attributes:
    url: /plots/:plot
  source_reference:
    provenance: manual
    locations:
      - file: src/ui/router.ts
        symbol: plotPage
  metadata:
    created_at: 2026-04-12T09:34:00.000Z
    updated_at: 2026-04-12T09:34:00.000Z
    version: 1
