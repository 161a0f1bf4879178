grid:
  model: [masked-sets]
  seed: [0, 1]
settings:
  per-rule: 400
  steps: 1000
  generate.final-count: 512
  complete.final-count: 256
