motivation.goal.save-water:
  id: 86ead47e-0e4c-472c-ac03-1735b2d8f897
  path: motivation.goal.save-water
  spec_node_id: motivation.goal
  type: goal
  layer_id: motivation
  name: Save Water
  description: Cut the water that the allotments draw from the mains by a third, without losing crops.
  attributes:
    priority: high
  metadata:
    created_at: 2026-04-06T09:00:00.000Z
    updated_at: 2026-04-06T09:00:00.000Z
    version: 1
motivation.goal.keep-crops-alive:
  id: ad54bb96-3314-45f7-abc7-1280c683753c
  path: motivation.goal.keep-crops-alive
  spec_node_id: motivation.goal
  type: goal
  layer_id: motivation
  name: Keep Crops Alive
  description: No plot dries out while its gardener is away.
  attributes:
    priority: critical
  metadata:
    created_at: 2026-04-06T09:01:00.000Z
    updated_at: 2026-04-06T09:01:00.000Z
    version: 1
