business.businessservice.plot-irrigation:
  id: 3e331bd9-5af9-43a6-afd4-ed0a182139ee
  path: business.businessservice.plot-irrigation
  spec_node_id: business.businessservice
  type: businessservice
  layer_id: business
  name: Plot Irrigation
  description: Waters each rented plot, by schedule or on request, and accounts for the water used.
  metadata:
    created_at: 2026-04-07T09:08:00.000Z
    updated_at: 2026-04-07T09:08:00.000Z
    version: 1
