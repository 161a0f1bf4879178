# ARII with each inferrer and with none, on too few puzzles to reach the ceiling.
grid:
  model: [arii-small]
  inferrer: [generative, classification, none]
  seed: [0, 1, 2]
settings:
  data.configuration: center
  data.per-configuration: 2500
  steps: 1200
  batch: 16
  side: 24
  width: 32
  features: 24
  rule.width: 32
  inferrer.width: 8
  inferrer.shrink: 1
  checkpoint: {first: 1200, every: 1200}
