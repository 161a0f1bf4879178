# One network as plain diffusion, block diffusion and autoregression: finding 8 of docs/paper.md.
# A step of autoregression scores fewer tokens, so its longer run is the one to hold against the others' shorter.
grid:
  model: [masked-sets]
  order: [random, panels, reading]
  steps: [1500, 4500]
  seed: [1, 2, 3]
settings:
  checkpoint.first: 4500
  checkpoint.every: 4500
  generate.count: 0
  generate.final-count: 2048
  complete.count: 0
