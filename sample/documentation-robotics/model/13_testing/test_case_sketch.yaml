testing.testcasesketch.wet-soil-is-not-watered:
  id: 17ecabce-265b-46ec-a9f0-443dde262306
  path: testing.testcasesketch.wet-soil-is-not-watered
  spec_node_id: testing.testcasesketch
  type: testcasesketch
  layer_id: testing
  name: Wet Soil Is Not Watered
  description: A plot above its threshold is passed over in the morning round.
  attributes:
    status: automated
  source_reference:
    provenance: manual
    locations:
      - file: checks/watering.ts
        symbol: wetSoilIsNotWatered
  metadata:
    created_at: 2026-04-13T09:39:00.000Z
    updated_at: 2026-04-13T09:39:00.000Z
    version: 1
testing.testcasesketch.valve-time-is-capped:
  id: ad21b86f-8ab5-4648-a95a-9d6a657f0ec9
  path: testing.testcasesketch.valve-time-is-capped
  spec_node_id: testing.testcasesketch
  type: testcasesketch
  layer_id: testing
  name: Valve Time Is Capped
  description: A request for an hour of water reaches the valve as twenty minutes.
  attributes:
    status: automated
  source_reference:
    provenance: manual
    locations:
      - file: checks/watering.ts
        symbol: valveTimeIsCapped
  metadata:
    created_at: 2026-04-14T09:40:00.000Z
    updated_at: 2026-04-14T09:40:00.000Z
    version: 1
testing.testcasesketch.neighbour-cannot-water:
  id: 7c2e4473-0d89-403f-a181-943a992cf643
  path: testing.testcasesketch.neighbour-cannot-water
  spec_node_id: testing.testcasesketch
  type: testcasesketch
  layer_id: testing
  name: Neighbour Cannot Water
  description: A gardener who asks to water someone else's plot is refused.
  attributes:
    status: automated
  source_reference:
    provenance: manual
    locations:
      - file: checks/access.ts
        symbol: neighbourCannotWater
  metadata:
    created_at: 2026-04-14T09:41:00.000Z
    updated_at: 2026-04-14T09:41:00.000Z
    version: 1
