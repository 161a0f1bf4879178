# The ARII appendix's table of SRAN with and without internal inference, on two PGM regimes, imported first.
grid:
  model: [sran]
  dataset: [interpolation, attrs.pairs]
  inferrer: [none, generative]
settings:
  columns: true
  steps: 375000
  checkpoint: {first: 37500, every: 37500}
