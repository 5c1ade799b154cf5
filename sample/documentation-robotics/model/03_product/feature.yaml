product.feature.automatic-watering:
  id: eb56bd53-d0d6-4d22-ace3-623595e82e7c
  path: product.feature.automatic-watering
  spec_node_id: product.feature
  type: feature
  layer_id: product
  name: Automatic Watering
  description: Waters a plot when its soil is dry, and skips days with rain on the way.
  attributes:
    priority: high
    status: released
  metadata:
    created_at: 2026-04-08T09:11:00.000Z
    updated_at: 2026-04-08T09:11:00.000Z
    version: 1
product.feature.water-now:
  id: 72a82c7c-eb98-4768-ae1b-2e4d22704710
  path: product.feature.water-now
  spec_node_id: product.feature
  type: feature
  layer_id: product
  name: Water Now
  description: Lets a gardener start a short watering from their phone.
  attributes:
    priority: medium
    status: released
  metadata:
    created_at: 2026-04-08T09:12:00.000Z
    updated_at: 2026-04-08T09:12:00.000Z
    version: 1
