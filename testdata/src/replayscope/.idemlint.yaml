version: 1
replays:
  - runner: replayscope/allowed
    allow: [Receipts]
