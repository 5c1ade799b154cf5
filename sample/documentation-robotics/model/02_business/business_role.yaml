business.businessrole.gardener:
  id: 12bb8786-0f16-48cc-a86c-2c28ec735cb5
  path: business.businessrole.gardener
  spec_node_id: business.businessrole
  type: businessrole
  layer_id: business
  name: Gardener
  description: A member who rents a plot and decides how moist it should be kept.
  metadata:
    created_at: 2026-04-07T09:07:00.000Z
    updated_at: 2026-04-07T09:07:00.000Z
    version: 1
