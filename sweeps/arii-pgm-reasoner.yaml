# The ARII appendix's table of the reasoner with and without r23: ten epochs on a PGM regime, imported first.
grid:
  model: [arii]
  reasoner.r23: [true, false]
settings:
  dataset: interpolation
  steps: 375000
  checkpoint: {first: 37500, every: 37500}
