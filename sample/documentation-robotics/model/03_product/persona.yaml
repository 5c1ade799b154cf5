product.persona.weekend-gardener:
  id: 00f66bbe-704a-4443-ac6f-8f9ae15d5829
  path: product.persona.weekend-gardener
  spec_node_id: product.persona
  type: persona
  layer_id: product
  name: Weekend Gardener
  description: Visits once a week, and wants to know from home that the plot is fine.
  metadata:
    created_at: 2026-04-08T09:10:00.000Z
    updated_at: 2026-04-08T09:10:00.000Z
    version: 1
