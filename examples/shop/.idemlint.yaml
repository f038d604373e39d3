version: 1

# The most that any manifest in safe/main.go allows.
replays:
  - runner: safe/replay
    allow: [effects.Payment, effects.Receipt]
