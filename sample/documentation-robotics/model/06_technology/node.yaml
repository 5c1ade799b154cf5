technology.node.shed-server:
  id: 9e5a82f1-7514-4b1f-ade2-1c43d68e42bf
  path: technology.node.shed-server
  spec_node_id: technology.node
  type: node
  layer_id: technology
  name: Shed Server
  description: A solar-powered single-board computer in the tool shed, which runs everything.
  attributes:
    nodeType: physical
  metadata:
    created_at: 2026-04-10T09:23:00.000Z
    updated_at: 2026-04-10T09:23:00.000Z
    version: 1
