motivation.stakeholder.allotment-committee:
  id: 445618a2-d97f-49fd-a0f1-19d6f86a4ddd
  path: motivation.stakeholder.allotment-committee
  spec_node_id: motivation.stakeholder
  type: stakeholder
  layer_id: motivation
  name: Allotment Committee
  description: The volunteers who run the site and pay its water bill.
  attributes:
    type: internal
  metadata:
    created_at: 2026-04-06T09:02:00.000Z
    updated_at: 2026-04-06T09:02:00.000Z
    version: 1
