# The order in which masked diffusion on the paper's cells learns: findings 1 to 5 of docs/paper.md.
grid:
  model: [masked-cells]
  seed: [1, 2, 3]
settings:
  steps: 12_000
  checkpoint.first: 10
  checkpoint.every: 3000
  generate.count: 512
  complete.count: 2000
recipes:
  - probe:every=1,layers=2,reductions=average,sizes=200,map-per-rule=0
