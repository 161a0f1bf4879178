# ARII for ten epochs on each of PGM's regimes, which must be imported first.
grid:
  model: [arii]
  dataset: [neutral, interpolation, extrapolation, attrs.pairs, attr.rel.pairs, attr.rels, attrs.line.type, attrs.shape.color]
settings:
  steps: 375000
  checkpoint: {first: 37500, every: 37500}
