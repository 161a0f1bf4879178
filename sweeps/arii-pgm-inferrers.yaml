# The ARII appendix's table of inferrers: ten epochs on each of two PGM regimes, which must be imported first.
grid:
  model: [arii]
  dataset: [interpolation, attrs.pairs]
  inferrer: [generative, classification]
settings:
  steps: 375000
  checkpoint: {first: 37500, every: 37500}
