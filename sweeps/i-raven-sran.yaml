# SRAN with and without internal inference, on the puzzles of i-raven-inferrers.yaml.
grid:
  model: [sran-small]
  inferrer: [none, generative]
  seed: [0, 1, 2]
settings:
  data.configuration: center
  data.per-configuration: 2500
  steps: 1200
  batch: 16
  side: 24
  width: 32
  inferrer.width: 8
  inferrer.shrink: 1
  checkpoint: {first: 1200, every: 1200}
