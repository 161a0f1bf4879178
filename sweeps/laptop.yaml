# How much data do two small models need? Twelve short runs for two cores.
grid:
  model: [set-model, gpt2-tiny]
  per-rule: [10, 100, 1000]
  seed: [0, 1]
settings:
  steps: 800
  checkpoint: {first: 200, every: 400}
  generate: {count: 256, final-count: 1024}
  complete: {count: 0, final-count: 1000}
