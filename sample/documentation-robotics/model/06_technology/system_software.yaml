technology.systemsoftware.mqtt-broker:
  id: bcc9e731-1c2c-4c89-a0ae-01e15e844157
  path: technology.systemsoftware.mqtt-broker
  spec_node_id: technology.systemsoftware
  type: systemsoftware
  layer_id: technology
  name: MQTT Broker
  description: Carries readings from the sensors and commands to the valves.
  attributes:
    softwareType: middleware
  metadata:
    created_at: 2026-04-10T09:22:00.000Z
    updated_at: 2026-04-10T09:22:00.000Z
    version: 1
