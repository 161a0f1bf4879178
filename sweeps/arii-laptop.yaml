# ARII's ablations at a size for two cores, on generated Center puzzles.
grid:
  model: [arii-tiny]
  inferrer: [generative, classification, none]
  reasoner.r23: [true, false]
settings:
  steps: 1000
