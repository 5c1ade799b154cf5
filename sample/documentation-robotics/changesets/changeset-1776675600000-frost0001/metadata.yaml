id: changeset-1776675600000-frost0001
name: frost-protection
description: Skip the morning round when frost is likely
created: 2026-04-20T09:00:00.000Z
modified: 2026-04-20T09:50:00.000Z
status: staged
stats:
  additions: 6
  modifications: 1
  deletions: 0
