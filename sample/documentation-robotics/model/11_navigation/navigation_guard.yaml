navigation.navigationguard.signed-in-guard:
  id: 12adb0cb-05e8-49de-a6f7-04c0649dba00
  path: navigation.navigationguard.signed-in-guard
  spec_node_id: navigation.navigationguard
  type: navigationguard
  layer_id: navigation
  name: Signed In Guard
  description: Sends visitors who are not signed in to the sign-in page.
  attributes:
    type: authentication
  source_reference:
    provenance: manual
    locations:
      - file: src/ui/router.ts
        symbol: signedInGuard
  metadata:
    created_at: 2026-04-13T09:35:00.000Z
    updated_at: 2026-04-13T09:35:00.000Z
    version: 1
