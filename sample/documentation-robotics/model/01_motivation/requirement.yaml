motivation.requirement.water-only-dry-soil:
  id: 1618246b-4a12-4d11-aa78-42bea8b83c6e
  path: motivation.requirement.water-only-dry-soil
  spec_node_id: motivation.requirement
  type: requirement
  layer_id: motivation
  name: Water Only Dry Soil
  description: A plot is watered only when its soil is drier than the gardener's threshold and no rain is forecast.
  attributes:
    requirementType: functional
    priority: high
  metadata:
    created_at: 2026-04-06T09:03:00.000Z
    updated_at: 2026-04-06T09:03:00.000Z
    version: 1
motivation.requirement.valves-fail-shut:
  id: 826027b6-68ee-4f98-a145-96f8b6f51dd1
  path: motivation.requirement.valves-fail-shut
  spec_node_id: motivation.requirement
  type: requirement
  layer_id: motivation
  name: Valves Fail Shut
  description: Every valve closes by itself within twenty minutes, even if the server or the radio link is lost.
  attributes:
    requirementType: non-functional
    priority: critical
  metadata:
    created_at: 2026-04-06T09:04:00.000Z
    updated_at: 2026-04-06T09:04:00.000Z
    version: 1
motivation.requirement.gardeners-control-own-plots:
  id: fe3a2ac8-930b-49fb-a05c-f8f5864ee2aa
  path: motivation.requirement.gardeners-control-own-plots
  spec_node_id: motivation.requirement
  type: requirement
  layer_id: motivation
  name: Gardeners Control Own Plots
  description: Only the gardener who rents a plot, or the site warden, may water it.
  attributes:
    requirementType: functional
    priority: high
  metadata:
    created_at: 2026-04-07T09:05:00.000Z
    updated_at: 2026-04-07T09:05:00.000Z
    version: 1
motivation.requirement.report-silent-sensors:
  id: bacfcadb-96c0-4772-ae2f-33f9c5006207
  path: motivation.requirement.report-silent-sensors
  spec_node_id: motivation.requirement
  type: requirement
  layer_id: motivation
  name: Report Silent Sensors
  description: A gardener is told within two hours when the sensor in their plot goes quiet.
  attributes:
    requirementType: functional
    priority: medium
  metadata:
    created_at: 2026-04-07T09:06:00.000Z
    updated_at: 2026-04-07T09:06:00.000Z
    version: 1
