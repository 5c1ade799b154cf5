security.threat.forged-sensor-readings:
  id: f7430b38-e213-4709-ae5e-a702dde69fc0
  path: security.threat.forged-sensor-readings
  spec_node_id: security.threat
  type: threat
  layer_id: security
  name: Forged Sensor Readings
  description: Someone in radio range reports dry soil for a plot in order to flood it or drain the tank.
  attributes:
    likelihood: low
    impact: high
  metadata:
    created_at: 2026-04-08T09:14:00.000Z
    updated_at: 2026-04-08T09:14:00.000Z
    version: 1
