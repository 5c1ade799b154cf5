apm.alert.valve-stuck-open:
  id: 47a60375-ce9c-47bd-aa1f-a341f945e8c1
  path: apm.alert.valve-stuck-open
  spec_node_id: apm.alert
  type: alert
  layer_id: apm
  name: Valve Stuck Open
  description: Pages the warden when water still flows after every valve should have closed.
  attributes:
    severity: critical
  source_reference:
    provenance: manual
    locations:
      - file: src/monitoring/metrics.ts
        symbol: isValveStuckOpen
  metadata:
    created_at: 2026-04-13T09:37:00.000Z
    updated_at: 2026-04-13T09:37:00.000Z
    version: 1
apm.alert.sensor-silent:
  id: 80bcd61f-dfd3-4241-a85f-0a515a458b95
  path: apm.alert.sensor-silent
  spec_node_id: apm.alert
  type: alert
  layer_id: apm
  name: Sensor Silent
  description: Tells a gardener that their sensor has sent nothing for two hours.
  attributes:
    severity: warning
  source_reference:
    provenance: manual
    locations:
      - file: src/monitoring/metrics.ts
        symbol: silentPlots
  metadata:
    created_at: 2026-04-13T09:38:00.000Z
    updated_at: 2026-04-13T09:38:00.000Z
    version: 1
