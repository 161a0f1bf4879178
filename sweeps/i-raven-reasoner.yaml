# ARII without r23. With it, these are the generative runs of i-raven-inferrers.yaml.
grid:
  model: [arii-small]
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
  reasoner.r23: false
