business.businessprocess.morning-watering-round:
  id: 0c78253d-e1a6-4093-a0e6-9b403b977f4f
  path: business.businessprocess.morning-watering-round
  spec_node_id: business.businessprocess
  type: businessprocess
  layer_id: business
  name: Morning Watering Round
  description: Before sunrise, each dry plot is watered in turn, so that the pump serves one valve at a time.
  metadata:
    created_at: 2026-04-07T09:09:00.000Z
    updated_at: 2026-04-07T09:09:00.000Z
    version: 1
